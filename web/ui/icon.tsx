const shield = "M12 3 5 6v5c0 4.5 2.8 8 7 10 4.2-2 7-5.5 7-10V6z";

const paths = {
  proved: `${shield}M9 12l2.2 2.2L15.2 10`,
  failed: `${shield}M9.5 9.5l5 5m0-5-5 5`,
  awaiting: `${shield}M12 8.5V12l2.3 1.5`,
  shield,
  close: "M6 6l12 12M18 6 6 18",
  chat: "M5 5h14a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-8l-4 4v-4H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1z",
  menu: "M4 7h16M4 12h16M4 17h16",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  history: "M4 19V5m0 14h16M8 15l3.5-4 3 2.5L19 8",
  tiles: "M4 5h7v6H4zm9 0h7v6h-7zM4 13h7v6H4zm9 0h7v6h-7z",
  download: "M12 4v11m-4-4 4 4 4-4M5 19h14",
  plus: "M12 5v14M5 12h14",
  link: "M14 5h5v5m0-5-8 8m-1-7H5v13h13v-5",
  first: "M7 6v12m10-12-6 6 6 6",
  back: "m15 6-6 6 6 6",
  next: "m9 6 6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  play: "M8 5v14l11-7z",
  pause: "M9 6v12m6-12v12",
};

export type IconName = keyof typeof paths;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={paths[name]} />
  </svg>
);

export const Logo = () => (
  <img class="logo" alt="" src={document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href} />
);
