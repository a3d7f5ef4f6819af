import shutil
from pathlib import Path

import pytest

from hmgen import InputError
from hmgen.data_pipelines.prepare import build
from hmgen.data_pipelines.sources.films import demo_world

tfds = pytest.importorskip("tensorflow_datasets")
builders = pytest.importorskip("hmgen.data_pipelines.builders")

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(autouse=True)
def no_bucket(monkeypatch):
    """Every look-up of TFDS's cloud bucket starts in one of these."""
    for name in ("gcs_path", "gcs_listdir", "gcs_dataset_info_files", "is_dataset_on_gcs"):
        monkeypatch.setattr(
            f"tensorflow_datasets.core.utils.gcs_utils.{name}",
            lambda *args, **kwargs: pytest.fail("TFDS looked for its cloud bucket"),
        )


@pytest.mark.parametrize(
    ("name", "protocol", "path"),
    [
        ("HmgenDemo", "strict", None),
        ("WikimoviesSynthetic", "paper", FIXTURES),
        ("WikimoviesWikipedia", "strict", FIXTURES),
    ],
)
def test_a_builder_gives_the_records_of_prepare(tmp_path, monkeypatch, name, protocol, path):
    monkeypatch.setattr(demo_world, "SIZES", dict.fromkeys(demo_world.SIZES, 5))
    builder = getattr(builders, name)(data_dir=tmp_path, config=protocol)
    builder.download_and_prepare(download_config=tfds.download.DownloadConfig(manual_dir=path))
    found = {
        split: [builders.to_record(example) for example in tfds.as_numpy(examples)]
        for split, examples in builder.as_dataset().items()
    }
    assert found == build(builder.SOURCE, path, protocol)[0]


def test_tfds_own_web_nlg_gives_the_records_of_the_xml(tmp_path, monkeypatch):
    from tensorflow_datasets.structured.web_nlg import web_nlg

    with pytest.raises(InputError, match="tfds build web_nlg"):
        build("tfds:web_nlg", tmp_path)
    shutil.copytree(FIXTURES / "webnlg", tmp_path / "webnlg-dataset-master" / "webnlg_challenge_2017")
    with monkeypatch.context() as patch:
        patch.setattr(tfds.core.DatasetInfo, "initialize_from_bucket", lambda self: None)
        patch.setattr(tfds.download.DownloadManager, "download_and_extract", lambda self, url: str(tmp_path))
        config = tfds.download.DownloadConfig(try_download_gcs=False)
        web_nlg.WebNlg(data_dir=tmp_path / "tfds").download_and_prepare(download_config=config)

    def contents(source, path):
        return {
            split: sorted((r.relation, str(r.memory), sorted(r.references)) for r in records)
            for split, records in build(source, path)[0].items()
        }

    assert contents("tfds:web_nlg", tmp_path / "tfds") == contents("webnlg", FIXTURES / "webnlg")
