"""Whatever needs a model after a call. Its answers are stored beside the log, so that scores stay pure."""
