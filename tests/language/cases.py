from tools.sentences import *  # noqa: F403
