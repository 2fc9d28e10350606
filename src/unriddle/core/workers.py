"""Threads that give way to Ctrl-C."""

from concurrent.futures import ThreadPoolExecutor


class Workers(ThreadPoolExecutor):
    """Leaving the block drops the jobs that wait. Long jobs should watch `wanted`."""

    wanted = True

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self.wanted = False
        super().shutdown(wait, cancel_futures=cancel_futures)
