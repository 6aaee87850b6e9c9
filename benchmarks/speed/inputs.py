"""What the jobs work on. Each kind of input is made when a job first asks for it."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, groupby, islice
from pathlib import Path

import numpy as np
from measuring import PROGRAM, output, rows
from PIL import Image

IMAGES = (".png", ".jpg", ".jpeg", ".wsq", ".bmp", ".tif", ".tiff")
CAPTURES = 10
ROWS_AT_ONCE = 200_000


def images_in(folder: Path) -> list[Path]:
    return sorted(path.resolve() for path in folder.rglob("*") if path.suffix.lower() in IMAGES)


def some(files: Sequence[Path], count: int) -> list[Path]:
    """That many, spread evenly over the files, or repeating them."""
    if count > len(files):
        return list(islice(cycle(files), count))
    return [files[index * len(files) // count] for index in range(count)]


@dataclass(frozen=True)
class Inputs:
    work: Path
    seed: int
    own_prints: Path | None
    own_photos: Path | None
    own_large_photo: Path | None

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.work))

    def synthesise(self, options: str) -> list[Path]:
        folder = self.new_folder()
        output(PROGRAM, "synth", "--out", folder, "--seed", self.seed, *options.split())
        return sorted(path for path in folder.iterdir() if path.is_file())

    @cached_property
    def prints(self) -> list[Path]:
        if self.own_prints:
            return images_in(self.own_prints)
        return self.synthesise("--kind print --fingers 75 --captures 8 --quality 30-100")

    @cached_property
    def photos(self) -> list[Path]:
        if self.own_photos:
            return images_in(self.own_photos)
        return self.synthesise("--fingers 25 --captures 4 --quality 30-100")

    @cached_property
    def wsq(self) -> list[Path]:
        folder = self.new_folder()
        every_other = self.list_of(self.prints[::2])
        output(PROGRAM, "prepare", "--list", every_other, "--input", "print", "--format", "wsq", "--out", folder)
        return images_in(folder)

    @cached_property
    def templates(self) -> list[Path]:
        folder = self.new_folder()
        minutiae = rows(output(PROGRAM, "minutiae", "--list", self.list_of(self.prints[::6])))
        for number, (_, of_file) in enumerate(groupby(minutiae, lambda row: row["file"])):
            lines = (f"{row['x']} {row['y']} {int(row['angle']) * 360 // 256} {row['quality']}\n" for row in of_file)
            (folder / f"{number}.xyt").write_text("".join(lines))
        return sorted(folder.iterdir())

    @cached_property
    def large_photo(self) -> Path:
        return (
            self.own_large_photo
            or self.synthesise("--kind scene --scenes 1 --shot one_finger --careful --size 3456x4608")[0]
        )

    @cached_property
    def frames(self) -> list[bytes]:
        """Of four fingers, at 1080p, in I420."""
        frames = []
        for scene in self.synthesise("--kind scene --scenes 5 --shot four_fingers --careful"):
            luma, blue, red = Image.open(scene).convert("YCbCr").split()
            frames.append(luma.tobytes() + blue.reduce(2).tobytes() + red.reduce(2).tobytes())
        return frames

    def list_of(self, files: Sequence[Path]) -> Path:
        path = self.new_folder() / "list.txt"
        path.write_text("".join(f"{file}\n" for file in files))
        return path

    def photo_of(self, pixels: int) -> Path:
        """The large photo, shrunk to that many pixels."""
        photo, path = Image.open(self.large_photo), self.new_folder() / "photo.jpg"
        scale = (pixels / photo.width / photo.height) ** 0.5
        if scale == 1:
            return self.large_photo
        photo.resize((round(scale * photo.width), round(scale * photo.height))).save(path, quality=92)
        return path

    def video_of(self, frames: int) -> Path:
        path = self.new_folder() / "video.y4m"
        with path.open("wb") as video:
            video.write(b"YUV4MPEG2 W1080 H1920 F30:1 C420 XCOLORRANGE=FULL\n")
            video.writelines(b"FRAME\n" + frame for frame in islice(cycle(self.frames), frames))
        return path

    def pairs_of(self, count: int) -> tuple[Path, Path]:
        """A folder of a tenth as many prints, and a table that pairs each with the next ten."""
        folder = self.new_folder()
        names = []
        for number, file in enumerate(some(self.prints, count // 10)):
            names.append(f"{number}_1{file.suffix}")
            (folder / names[-1]).symlink_to(file)
        pairs = (
            f"{name},{names[(at + step) % len(names)]}\n" for at, name in enumerate(names) for step in range(1, 11)
        )
        (folder / "pairs.csv").write_text("probe,reference\n" + "".join(pairs))
        return folder, folder / "pairs.csv"

    def scores_of(self, count: int) -> Path:
        """Rows of ten fingers a folder, under 40 top folders."""
        path = self.new_folder() / "scores.csv"
        scores = np.random.default_rng(self.seed).integers(0, 101, count).tolist()
        lines = (f"{row // 10 % 40}/{row // 10}/{row % 10}.png,{score}\n" for row, score in enumerate(scores))
        path.write_text("file,score\n" + "".join(lines))
        return path

    def comparisons_of(self, count: int) -> tuple[Path, Path]:
        """The quality of a hundredth as many samples, and pairs in random order, of which a tenth are mated."""
        folder, random = self.new_folder(), np.random.default_rng(self.seed)
        quality = random.integers(0, 101, count // 100)
        names = [f"{sample // CAPTURES}_{sample % CAPTURES}.png" for sample in range(len(quality))]
        lines = (f"prints/{name},{score}\n" for name, score in zip(names, quality, strict=True))
        (folder / "quality.csv").write_text("file,score\n" + "".join(lines))
        with (folder / "comparisons.csv").open("w") as file:
            file.write("probe,reference,mated,score\n")
            for start in range(0, count, ROWS_AT_ONCE):
                size = min(ROWS_AT_ONCE, count - start)
                probe = random.integers(0, len(names), size)
                mate = probe // CAPTURES * CAPTURES + (probe + random.integers(1, CAPTURES, size)) % CAPTURES
                other = (probe + random.integers(CAPTURES, len(names) - CAPTURES, size)) % len(names)
                mated = random.random(size) < 0.1
                reference = np.where(mated, mate, other)
                score = random.normal(20, 6, size) + mated * (10 + np.minimum(quality[probe], quality[reference]))
                columns = zip(probe.tolist(), reference.tolist(), mated.tolist(), score.tolist(), strict=True)
                file.writelines(f"{names[a]},{names[b]},{m:d},{s:.4f}\n" for a, b, m, s in columns)
        return folder / "quality.csv", folder / "comparisons.csv"
