"""What a call's folder holds."""

LOG = "log.jsonl"
TRANSCRIPT = "transcript.txt"
RECORDING = "call.flac"  # left: the caller as the agent received them; right: the agent as played
CALLER_TRACK = "caller.flac"  # the caller before the line
ANNOTATIONS = "annotations.json"
READINGS = "readings.json"
SCORE = "score.json"
