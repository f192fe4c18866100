"""Running the app: the ASGI gateway in front of Flask, the event streams, and the start-up."""
