/** `/` goes to the search box, and `j` and `k` move between the links of a list, which Enter then opens. */
export function onShortcut(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).matches('input, textarea, select')) return;
  if (event.key === '/') {
    event.preventDefault();
    document.querySelector<HTMLElement>('input[type=search]')?.focus();
  } else if (event.key === 'j' || event.key === 'k') {
    const stops = [...document.querySelectorAll<HTMLElement>('[data-stop]')];
    stops[Math.max(0, stops.indexOf(document.activeElement as HTMLElement) + (event.key === 'j' ? 1 : -1))]?.focus();
  }
}
