"""The command line of `python run.py site OUT`."""

import argparse
import sys
from pathlib import Path

from phone.site.builder import build_site
from phone.site.tools import CannotBuild


def main() -> None:
    parser = argparse.ArgumentParser(
        "run.py site", description="Build the app for a phone alone, as a folder of static files."
    )
    parser.add_argument("out", metavar="OUT", type=Path, help="a new folder, or an earlier site")
    out = parser.parse_args().out
    try:
        length = build_site(out)
    except (CannotBuild, OSError) as error:
        sys.exit(str(error))
    print(f"The site is in {out}. A phone downloads {length / 1e6:.1f} MB of it.")


if __name__ == "__main__":
    main()
