"""Records nights with one commit of the app, for every later one to replay."""
