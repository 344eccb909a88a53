"""Lets apps share their compiled templates, since compiling takes most of a short test's time.

As a program it takes the folder for them, and then the arguments of `kingdomino`.
"""

import sys

from flask import Flask
from jinja2 import FileSystemBytecodeCache

from scorer.cli.app import main


def options_for(folder):
    return {"bytecode_cache": FileSystemBytecodeCache(str(folder))}


if __name__ == "__main__":
    Flask.jinja_options = options_for(sys.argv.pop(1))
    main()
