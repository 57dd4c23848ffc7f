import { render } from 'preact';
import { App } from './app.js';
import { onShortcut } from './keyboard.js';
import { DATA_ID, type PageData } from './source.js';
import './styles/index.css';

const root = document.getElementById('app') as HTMLElement;
root.replaceChildren();
render(<App data={JSON.parse(document.getElementById(DATA_ID)?.textContent ?? '{}') as PageData} />, root);
addEventListener('keydown', onShortcut);
