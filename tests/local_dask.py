"""A real scheduler and real workers, as processes on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack

import distributed


class Dask(ExitStack):
    def __init__(self, folder, workers):
        super().__init__()
        self.folder, file = folder, folder / "scheduler.json"
        local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        self.scheduler = self.start("scheduler", *local, "--port", "0", "--scheduler-file", file)
        while not (file.exists() and file.read_bytes().strip().endswith(b"}")):
            assert self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_bytes())["address"]
        self.client = self.enter_context(distributed.Client(self.address, set_as_default=False))
        alone = ("--nthreads", "1", "--no-nanny", "--local-directory", folder)
        self.workers = [self.start("worker", self.address, *local, *alone) for _ in range(workers)]
        if workers:
            self.client.wait_for_workers(workers, 120)

    def start(self, *words):
        line = [sys.executable, "-m", "dask", *map(str, words)]
        process = self.enter_context(subprocess.Popen(line, stderr=subprocess.DEVNULL))
        self.callback(process.kill)
        return process

    def calls(self):
        """Those that each worker has served."""
        return list(self.client.run(lambda dask_worker: dask_worker.state.executed_count).values())
