"""One verdict from Python, against HolmesGPT's checker in the same interpreter. benches/embedding runs it."""

import json
import os
import statistics
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import vetsh

CALLS, TARGET = 5, 1 / 20
SAMPLES = 1 if "VETSH_BENCH_BRIEF" in os.environ else 15


def seconds(judge: Callable[[str], object], command: str) -> float:
    timer = timeit.Timer("judge(command)", globals={"judge": judge, "command": command})
    return statistics.median(timer.repeat(SAMPLES, CALLS)) / CALLS


def record(what: str, ours: float, theirs: float) -> None:
    """As `ratio` in benches/report."""
    shown, ratio = [f"{it * 1e6:.2f}µs" for it in (ours, theirs)], ours / theirs
    result = "met" if ratio <= TARGET else "MISSED"
    print(f"{what}: {shown[0]} against {shown[1]}, ratio {ratio:.3f} (at most {TARGET:.3f}: {result})")
    if "VETSH_BENCH_REPORT" in os.environ:
        line = {"what": what, "ours": shown[0], "theirs": shown[1], "ratio": ratio, "target": TARGET}
        with open(os.environ["VETSH_BENCH_REPORT"], "a", encoding="utf-8") as report:
            print(json.dumps(line), file=report)


def main() -> None:
    lines = Path(os.environ["VETSH_CORPUS"], "oncall.jsonl").read_bytes().splitlines()
    commands = [json.loads(line)["command"] for line in lines]
    policy = vetsh.Policy.from_text("approvals: false")

    def ours(command: str) -> object:
        return policy.check(command).decision

    if "HOLMESGPT" not in os.environ:
        print(f"Median verdict from Python: {statistics.median(seconds(ours, it) for it in commands) * 1e6:.2f}µs")
        print("HOLMESGPT is not set, so that peer is left out")
        return

    from holmes.plugins.toolsets.bash import validation

    allow, deny = validation.get_effective_lists(validation.BashExecutorConfig(builtin_allowlist="extended"))

    def theirs(command: str) -> object:
        return validation.validate_command(command, [], allow, deny).status

    # The two alternate, so that load affects both alike.
    times = [(seconds(ours, command), seconds(theirs, command)) for command in commands]
    record("Median verdict from Python, to HolmesGPT there", *map(statistics.median, zip(*times)))
    # A batch is long enough to be interrupted every time, so it is the processor's time that is counted.
    batch = timeit.Timer(lambda: policy.check_many(commands), timer=time.process_time)
    at_once = statistics.median(batch.repeat(10 * SAMPLES, 1))
    record("Mean verdict of `check_many`, to the same", at_once / len(commands), statistics.mean(it for _, it in times))


main()
