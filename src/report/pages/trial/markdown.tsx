import { Lexer, type MarkedToken, type Token } from 'marked';
import type { ComponentChildren, JSX } from 'preact';

type Words = (text: string) => ComponentChildren;

/**
 * An agent's Markdown as elements. No HTML is ever set, and a link or image is only its words, so nothing in it can run or load.
 * `words` draws each run of plain text.
 */
export function Markdown({ text, words = String }: { text: string; words?: Words }): JSX.Element {
  return <div class="prose">{draw(Lexer.lex(text, { gfm: true, breaks: true }), words)}</div>;
}

function draw(tokens: readonly Token[] = [], words: Words): ComponentChildren {
  return tokens.map((token) => drawToken(token as MarkedToken, words));
}

function drawToken(token: MarkedToken, words: Words): ComponentChildren {
  const inner = (): ComponentChildren =>
    'tokens' in token && token.tokens ? draw(token.tokens, words) : words('text' in token ? token.text : token.raw);
  switch (token.type) {
    case 'space':
      return null;
    case 'br':
      return <br />;
    case 'hr':
      return <hr />;
    case 'paragraph':
      return <p>{inner()}</p>;
    case 'heading':
      return <h3>{inner()}</h3>;
    case 'strong':
      return <strong>{inner()}</strong>;
    case 'em':
      return <em>{inner()}</em>;
    case 'codespan':
      return <code>{inner()}</code>;
    case 'code':
      return <pre>{inner()}</pre>;
    case 'blockquote':
      return <blockquote>{inner()}</blockquote>;
    // "~5% to ~7%" is two estimates far more often than it is struck out.
    case 'del':
      return words(token.raw);
    case 'list': {
      const items = token.items.map((item, at) => <li key={at}>{draw(item.tokens, words)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return (
        <div class="scroll">
          <table class="cells">
            <thead>
              <tr>
                {token.header.map((cell, at) => (
                  <th key={at}>{draw(cell.tokens, words)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {token.rows.map((row, line) => (
                <tr key={line}>
                  {row.map((cell, at) => (
                    <td key={at}>{draw(cell.tokens, words)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      );
    default:
      return inner();
  }
}
