#!/bin/bash
# Writes the sample files again, with ImageMagick 6 and heif-enc. Each starts with the name of its picture, which
# fixtures.hpp draws too. They come from other programs so that a misread specification cannot cancel out.
set -euo pipefail
cd "$(dirname "$0")"

draw() { convert -size 37x23 xc: -colorspace sRGB -type TrueColor -depth 8 "$@" miff:-; }
grey() { draw -fx '((7*i + 11*j + i*j) % 256) / 255'; }
bits() { draw -fx '(i + 2*j) % 5 < 2'; }
colour() { draw -channel R -fx '(40 + 4*i) / 255' -channel G -fx '(30 + 6*j) / 255' -channel B -fx '(200 - 2*i - j) / 255' +channel; }
few() { draw -channel R -fx '85 * (floor(i/3) % 4) / 255' -channel G -fx 'j % 2' -channel B -fx '0' +channel; }
alpha() { grey | convert - -alpha set -channel A -fx '(i % 4) / 3' +channel miff:-; }

# sample PICTURE [CODER:]NAME [OPTION...]
sample() {
  local picture=$1 name=${2#*:} coder=
  [[ $2 == *:* ]] && coder=${2%%:*}:
  shift 2
  "$picture" | convert - -strip "$@" "$coder$picture-$name"
}

sample grey 16.png -define png:bit-depth=16 -define png:color-type=0
sample grey interlaced.png -interlace PNG
sample grey PNG8:palette.png
sample grey PNG24:rgb.png
sample grey lzw-16-big-endian.tif -type Grayscale -depth 16 -compress LZW -define tiff:endian=msb
sample grey lossy-12.tif -type Grayscale -depth 12 -compress Zip # ImageMagick rounds these samples down.
sample grey tiles.tif -type Grayscale -compress Zip -define tiff:tile-geometry=16x16
sample grey TIFF64:big.tif -type Grayscale -compress RLE
sample grey BMP3:rgb.bmp -type TrueColor
sample grey 16.pgm -depth 16
sample grey text.pgm -compress None
sample grey 8.jp2 -type Grayscale -quality 0
sample grey 16.j2k -type Grayscale -depth 16 -quality 0
sample bits 1.png -type Bilevel
sample bits fax.tif -type Bilevel -depth 1 -compress Group4
sample bits BMP2:core.bmp -type Bilevel
sample bits binary.pbm
sample bits text.pbm -compress None
sample colour PNG48:16.png
sample colour planes.tif -interlace Plane -compress Zip
sample colour binary.ppm
sample colour 8.jp2 -quality 0
sample few PNG8:palette.png
sample few palette.tif -type Palette -compress LZW
sample few BMP3:4.bmp -type Palette -compress None
sample few BMP3:runs.bmp -type Palette -compress RLE
sample alpha 8.png -define png:color-type=4
sample alpha 8.tif -compress Zip
sample alpha masks.bmp -type TrueColorAlpha
sample alpha 8.pam

sample grey lossy-8.jpg -type Grayscale -quality 100
sample colour lossy-progressive-422.jpg -interlace Plane -sampling-factor 2x1 -quality 98
sample colour lossy-444.jpg -sampling-factor 1x1 -quality 98
sample colour lossy-411.jpg -sampling-factor 4x1 -quality 98
sample colour lossy-cmyk.jpg -colorspace CMYK -quality 98
sample colour lossy-ycbcr.tif -colorspace YCbCr -compress JPEG -quality 98
sample colour lossy-565.bmp -define bmp:subtype=RGB565
colour | convert - -extent 80x80 -strip PNG24:padded.png
heif-enc -q 80 padded.png -o padded.heic >/dev/null
rm padded.png

convert grey-rgb.png colour-binary.ppm -strip -compress Zip -units PixelsPerCentimeter -density 394 -orient RightTop pages.tif
