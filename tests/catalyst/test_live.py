"""Catalyst Live. Each test has a network of its own, as the client listens on every interface."""

import os
import subprocess

import numpy as np
import pytest
from catalyst_runs import EVERY, SCRIPTS, STEPS

ISOLATED = [
    "unshare",
    *([] if os.geteuid() == 0 else ["--map-root-user"]),  # which a chroot forbids
    "--net",
    "--pid",
    "--fork",
    "--kill-child",
    "--mount-proc",
    "--propagation=unchanged",
]
pytestmark = pytest.mark.skipif(
    subprocess.run([*ISOLATED, "true"], capture_output=True).returncode != 0,
    reason="this system does not allow a private network",
)

# Its arguments are the client's script, a port, and the command of the run.
WITH_CLIENT = """
ip link set lo up
pvpython "$1" "$2" & client=$!
shift 2
until [ -e listening ]; do kill -0 $client || exit 9; sleep 0.05; done
"$@"
"""


@pytest.mark.parametrize(("port", "option"), [(22222, "--live"), (23456, "--live=127.0.0.1:23456")])
def test_a_client_receives_frames_and_may_leave(workspace, port, option):
    steps = 20 * EVERY
    workspace.write_scene(run={"steps": steps})
    client = [SCRIPTS / "live_client.py", str(port)]
    workspace.call([*ISOLATED, "sh", "-ec", WITH_CLIENT, "sh", *client, *workspace.command(option)])

    assert workspace.summary()["steps"] == steps
    stored = workspace.array("stored")
    received = np.load(workspace.folder / "live.npz")
    assert len(received) == 3
    for step, field in received.items():
        assert np.abs(field).max() > 0
        np.testing.assert_array_equal(field[:, 2], stored["Ez"][int(step) // EVERY - 1].ravel())


def test_a_run_needs_no_client(workspace):
    alone = ["sh", "-ec", 'ip link set lo up; "$@"', "sh"]
    messages = workspace.call([*ISOLATED, *alone, *workspace.command("--live")]).stderr
    assert "ERR|" not in messages
    assert workspace.summary()["steps"] == STEPS
