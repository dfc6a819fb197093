"""The page in real Chromium, on the bundle that ships."""
