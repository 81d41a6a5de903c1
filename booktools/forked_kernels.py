"""Kernels for nbval, each forked from a process that has imported the large packages.

Those imports would take half of a notebook's time. Each notebook still has a process
of its own, which imports the library afresh. The build starts its kernels in the usual
way, so it would catch a notebook that ran only because of these imports.
"""

import gc
import multiprocessing
import os
import sys
from threading import Thread
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.manager import KernelManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

from booktools.kernels import own_sockets

_IMPORTED = [
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "matplotlib.pyplot",
    "sklearn.linear_model",
    "statsmodels.api",
    "statsmodels.formula.api",
    "tueplots.bundles",
]
_LAUNCHER = ["-m", "ipykernel_launcher"]


def kernel_manager(environment: dict[str, str], **options: Any) -> KernelManager:
    """Return the manager of one kernel, which has these variables too."""
    manager = KernelManager(config=own_sockets(), **options)
    spec = manager.kernel_spec
    assert spec is not None
    spec.env |= environment
    # Forking is safe only on Linux, and gives only this Python.
    is_this_python = manager.format_kernel_cmd()[:3] == [sys.executable, *_LAUNCHER]
    if sys.platform == "linux" and is_this_python:
        manager.provisioner = _Forker(kernel_spec=spec, parent=manager)
    return manager


class _Forker(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **given: Any) -> KernelConnectionInfo:
        multiprocessing.set_forkserver_preload(_IMPORTED)
        arguments = cmd[3:], given["cwd"], given["env"]
        self.fork = multiprocessing.get_context("forkserver").Process(
            target=_be_a_kernel, args=arguments
        )
        self.fork.start()
        return self.connection_info

    @property
    def has_process(self) -> bool:
        return self.fork.is_alive()

    async def poll(self) -> int | None:
        return self.fork.exitcode

    async def wait(self) -> int | None:
        self.fork.join()
        return self.fork.exitcode

    async def send_signal(self, signum: int) -> None:
        if self.fork.pid and self.fork.is_alive():
            os.kill(self.fork.pid, signum)

    async def kill(self, restart: bool = False) -> None:
        self.fork.kill()

    async def terminate(self, restart: bool = False) -> None:
        self.fork.terminate()


def _be_a_kernel(argv: list[str], folder: str, variables: dict[str, str]) -> None:
    import matplotlib as mpl
    import pandas as pd
    from ipykernel.kernelapp import launch_new_instance

    gc.freeze()  # Or each search for garbage would copy all the parent's memory.
    Thread(target=_end_with_the_tests, daemon=True).start()
    os.chdir(folder)
    os.environ.update(variables)
    # Each of the two chooses this if a kernel imports it.
    mpl.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
    pd.options.display.max_columns = 20
    launch_new_instance([*argv, "--HistoryManager.enabled=False"])


def _end_with_the_tests() -> None:
    if tests := multiprocessing.parent_process():
        tests.join()
        os._exit(1)
