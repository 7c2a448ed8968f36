"use strict";
// Light or dark. This runs before the page is drawn, so that it never flashes.

const THEME_KEY = "voicebench-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function storedTheme() {
  try {
    return localStorage.getItem(THEME_KEY);
  } catch {
    return null; // storage can be off, above all for a page opened from a file
  }
}

function applyTheme(theme = storedTheme() ?? (systemIsDark.matches ? "dark" : "light")) {
  document.documentElement.dataset.theme = theme;
  dispatchEvent(new Event("themechange"));
}

function toggleTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  applyTheme(theme);
  try {
    localStorage.setItem(THEME_KEY, theme);
  } catch {
    // The choice then lasts for this page only.
  }
}

systemIsDark.addEventListener("change", () => applyTheme());
applyTheme();
