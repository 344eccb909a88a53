"""`python -m scorer` is the `kingdomino` command."""

from scorer.cli.app import main

if __name__ == "__main__":
    main()
