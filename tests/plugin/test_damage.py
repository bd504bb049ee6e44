"""Damage is named, and is met only if what is damaged was asked for."""

import json
import shutil
import subprocess

import h5py
import pytest
from driving import TIMEOUT, YEESCOPE, array_of, job, manifest_of, run_paraview, stored

SHARD = "shards/shard-0002.h5"


def remove_shard(result, _other):
    (result / SHARD).unlink()


def truncate_shard(result, _other):
    content = (result / SHARD).read_bytes()
    (result / SHARD).write_bytes(content[: len(content) // 2])


def take_foreign_shard(result, other):
    shutil.copy(other / SHARD, result / SHARD)


def repeat_shard(result, _other):
    shutil.copy(result / "shards/shard-0001.h5", result / SHARD)


def raise_version(result, _other):
    (result / "manifest.json").write_text(json.dumps(manifest_of(result) | {"version": 99}))


def remove_manifest(result, _other):
    (result / "manifest.json").unlink()


def remove_dataset(result, _other):
    with h5py.File(result / SHARD, "r+") as file:
        del file[array_of(result, "volume")["group"]]["Hy_im"]


MESSAGES = {
    remove_shard: f"{SHARD}: is missing",
    truncate_shard: f"{SHARD}: cannot read it: truncated file",
    take_foreign_shard: f"{SHARD}: should be shard 2 of run",
    repeat_shard: "but is shard 1 of run",
    raise_version: "manifest.json: format version 99 needs a newer Yeescope",
    remove_manifest: "this is not a result folder",
    remove_dataset: "-volume/Hy_im: object 'Hy_im' doesn't exist",
}


@pytest.fixture(scope="module")
def damaged(dipole, sheet, tmp_path_factory):
    copies = {}
    for damage in MESSAGES:
        copies[damage] = shutil.copytree(dipole.cut, tmp_path_factory.mktemp("damaged") / "result")
        damage(copies[damage], sheet.cut)
    return copies


@pytest.fixture(scope="module")
def read(damaged):
    jobs = {damage: job(result) for damage, result in damaged.items()}
    jobs["scene"] = job(damaged[remove_shard], {"set": {"Monitors": []}, "port": 1})
    jobs["other monitor"] = job(damaged[remove_shard], {"set": {"Monitors": ["up to a cut"]}})
    jobs["other quantity"] = job(damaged[remove_dataset], {"set": {"Quantities": ["E", "H_re"]}})
    return {key: steps[0] for key, steps in zip(jobs, run_paraview(*jobs.values()), strict=True)}


@pytest.mark.parametrize("damage", MESSAGES)
def test_damage_is_named_and_gives_no_data(read, damage):
    assert MESSAGES[damage] in read[damage].messages
    assert read[damage].data == {}


@pytest.mark.parametrize("asked", ["scene", "other monitor", "other quantity"])
def test_what_is_not_asked_for_is_not_read(read, asked):
    assert read[asked].messages == ""
    assert read[asked].data


def test_a_plain_vtk_program_reads_only_its_piece(damaged, dipole):
    def read_piece(piece):
        program = YEESCOPE.with_name("yeescope_plain_vtk")
        command = [program, damaged[remove_shard], "Ez_re", str(piece), "3"]
        return subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT)

    greatest = stored(dipole.whole, "volume", "Ez_re")[0, :, :, :7].max()
    assert [float(word) for word in read_piece(0).stdout.split()] == [0, 6, greatest]
    broken = read_piece(2)
    assert broken.returncode == 1
    assert MESSAGES[remove_shard] in broken.stderr
