"""The process: its start and stop, the gateway in front of Flask, streams, addresses and the data folder."""
