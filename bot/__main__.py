"""`python -m bot` is the `ubaldo` command, for a profiler or a debugger to run."""

from bot.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
