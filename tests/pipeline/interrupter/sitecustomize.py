"""Makes a `python -m mutacon` process signal itself at the point that INTERRUPT_AT names."""

import os
import signal
import sys


def interrupt_after(owner, name, is_the_point):
    original = getattr(owner, name)

    def interrupting(self, *arguments):
        original(self, *arguments)
        if is_the_point(self, *arguments):
            os.kill(os.getpid(), int(os.environ["INTERRUPT_WITH"]))

    setattr(owner, name, interrupting)


if "mutacon" in sys.orig_argv:
    from mutacon.models.cache import ScoreCache
    from mutacon.pipeline.engine.store import StageDraft
    from mutacon.pipeline.release.data import ReleaseData

    # A suite that was started in the background hands down SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    point = os.environ["INTERRUPT_AT"]
    interrupt_after(
        StageDraft, "add", lambda draft, *_: point in draft.path.parts and len(draft.shards) == 2
    )
    interrupt_after(ReleaseData, "write", lambda *_: point == "release")
    interrupt_after(ScoreCache, "put", lambda cache, _: point == f"first {cache.kind} batch")
