"""A forked kernel shows what a fresh one does, and shares nothing with the last."""

from nbformat.v4 import new_code_cell, new_notebook

from booktools import kernels
from booktools.forked_kernels import kernel_manager

# Each line shows something that a package decides when it is imported.
CODE = """import os, sys
print([name for name in sys.modules if name.startswith("linreg_lib.course.figures")])
import matplotlib.pyplot as plt, pandas as pd
print(plt.get_backend().removeprefix("module://matplotlib_inline.backend_"))
print(pd.DataFrame(0, range(2), range(30)), os.getcwd(), hasattr(pd, "left_behind"))
pd.left_behind = True"""


def printed_by_a_fork(folder):
    manager, texts = kernel_manager({}), []
    manager.start_kernel(cwd=str(folder))
    client = manager.client()
    client.start_channels()
    try:
        client.wait_for_ready(timeout=120)
        client.execute_interactive(
            CODE, output_hook=lambda it: texts.append(it["content"].get("text", ""))
        )
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    return "".join(texts)


def test_two_forks_print_what_a_fresh_kernel_does(tmp_path):
    notebook = kernels.run(new_notebook(cells=[new_code_cell(CODE)]), tmp_path)
    (fresh,) = notebook.cells[0].outputs
    assert [printed_by_a_fork(tmp_path) for _ in range(2)] == [fresh.text] * 2
