import os
import signal

import psutil
import pytest

from mutacon.pipeline.engine.cluster import LOOPBACK_ONLY, without_dashboard
from mutacon.pipeline.release.folder import CONFIGS

os.environ.update(LOOPBACK_ONLY)
cluster_utils = pytest.importorskip("ray.cluster_utils")

# Notes which node it runs on, and kills its worker the first time that it meets the postman.
WITNESS = f"""
import os
from pathlib import Path

class Witness:
    def __init__(self, folder):
        self.folder = Path(folder)

    def propose(self, sentence, rng):
        import ray

        (self.folder / f"node-{{ray.get_runtime_context().get_node_id()}}").touch()
        if "postman" in sentence.text and not (self.folder / "killed").exists():
            (self.folder / "killed").touch()
            os.kill(os.getpid(), {signal.SIGKILL:d})
        return []
"""


@pytest.fixture
def two_nodes(reference):
    with without_dashboard():
        cluster = cluster_utils.Cluster(True, head_node_args={"include_dashboard": False})
    cluster.add_node()
    yield cluster
    cluster.shutdown()


def listening_addresses():
    return {
        connection.laddr.ip
        for process in psutil.Process().children(recursive=True)
        for connection in process.net_connections("tcp")
        if connection.status == psutil.CONN_LISTEN
    }


def test_two_nodes_and_a_killed_worker_give_the_local_rows(two_nodes, empty, reference, tmp_path):
    assert {ip.removeprefix("::ffff:") for ip in listening_addresses()} == {"127.0.0.1"}
    (tmp_path / "witness.py").write_text(WITNESS)
    process = empty.start(
        "engine=ray",
        f"engine.address={two_nodes.address}",
        f"engine.storage=file://{tmp_path / 'shared'}",
        f"+strategies.witness={{_target_:witness.Witness,folder:{tmp_path}}}",
        f"cache_dir={tmp_path / 'cold'}",
        cwd=tmp_path,
    )
    output = process.communicate()[0]
    assert process.returncode == 0, output
    assert (tmp_path / "killed").exists()
    assert len(list(tmp_path.glob("node-*"))) == 2
    assert reference.rows("claims")
    for config in CONFIGS:
        for row, local in zip(empty.rows(config), reference.rows(config), strict=True):
            scores = {k: pytest.approx(v, abs=1e-5) for k, v in local.items() if "_score" in k}
            assert row == local | scores


def test_a_cluster_of_its_own(empty, reference):
    process = empty.start("engine=ray", "stop_after=mutate")
    output = process.communicate()[0]
    assert process.returncode == 0, output
    for shard in (reference.path / "mutate").rglob("*.parquet"):
        assert (empty.path / shard.relative_to(reference.path)).read_bytes() == shard.read_bytes()
