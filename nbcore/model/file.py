"""The model file: settings and counts as plain JSON. The same model always gives the same bytes."""

from dataclasses import asdict

from nbcore import stored
from nbcore.errors import InputError
from nbcore.model.counts import Counts
from nbcore.model.interfaces import Source
from nbcore.model.typed_table import TypedTable
from nbcore.probability.calibration import Calibration
from nbcore.settings import Settings

VERSION = 1


def write(settings: Settings, source: Source, calibration: Calibration | None) -> bytes:
    body = {"settings": settings.to_json(), "calibration": calibration and asdict(calibration)}
    return stored.dump("model", VERSION, body | source.to_json(settings))


def read(content: bytes) -> tuple[Settings, Source, Calibration | None]:
    body = stored.parse("model", VERSION, content)
    try:
        settings = Settings.of(**body["settings"])
        source = (TypedTable if "tables" in body else Counts).from_json(body, settings)
        return settings, source, None if body["calibration"] is None else Calibration(**body["calibration"])
    except InputError as error:
        raise stored.damaged("model", error) from None
    except (KeyError, TypeError, AttributeError, ValueError, OverflowError):
        raise stored.damaged("model", "a part is missing or has the wrong form") from None
