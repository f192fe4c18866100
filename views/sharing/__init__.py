"""Results in forms that leave the app: pictures, charts, downloads and links to BG Stats."""
