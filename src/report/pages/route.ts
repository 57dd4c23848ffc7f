import { useEffect, useState } from 'preact/hooks';

/** All of a page's state stands after the # of its address, so any view can be shared as a link. */
export type Route = Readonly<Record<string, string | undefined>>;

export function linkTo(route: Route): string {
  return `#${new URLSearchParams(Object.entries(route).filter((pair): pair is [string, string] => Boolean(pair[1])))}`;
}

function currentRoute(): Route {
  return typeof location === 'undefined' ? {} : Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
