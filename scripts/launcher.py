"""The installed `codriver` command. The wheel carries this file as `codriver/__init__.py`."""

import sys
from pathlib import Path


def main() -> None:
    # The app's imports are plain (`from models import db`), so its folder must come first.
    sys.path.insert(0, str(Path(__file__).parent))
    import app

    app.main()
