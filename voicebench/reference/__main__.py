import argparse
import gc
import sys

from voicebench.errors import VoicebenchError
from voicebench.reference.command import add_arguments, main

gc.set_threshold(20_000)  # as in the main program
parser = argparse.ArgumentParser(
    prog="python -m voicebench.reference", description="Run the reference agent."
)
add_arguments(parser)
try:
    sys.exit(main(parser.parse_args()))
except VoicebenchError as error:
    parser.error(str(error))
except KeyboardInterrupt:
    sys.exit(130)
