export const SWITCHES = {
  user: { label: "User", choices: { gm: "GM", gm2: "Second GM", player1: "Player 1", player2: "Player 2" } },
  theme: { label: "Theme", choices: { dark: "Dark", light: "Light" } },
  foundry: { label: "Foundry", choices: { "14": "14", "13": "13" } },
};

const DEFAULTS = { user: "gm", theme: "dark", foundry: "14" };

export function readSwitch(name: keyof typeof SWITCHES): string {
  const value = new URLSearchParams(location.search).get(name) ?? DEFAULTS[name];
  const allowed = Object.keys(SWITCHES[name].choices);
  if (!allowed.includes(value)) throw new Error(`"${name}" must be one of ${allowed.join(", ")}, not "${value}".`);
  return value;
}

export function setSwitch(name: string, value: string): void {
  const url = new URL(location.href);
  url.searchParams.set(name, value);
  if (name !== "theme") return location.assign(url);
  history.replaceState(null, "", url);
  applyTheme();
}

export function applyTheme(): void {
  for (const theme of Object.keys(SWITCHES.theme.choices)) {
    document.body.classList.toggle(`theme-${theme}`, theme === readSwitch("theme"));
  }
}
