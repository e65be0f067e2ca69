"""Photos of packs, blurred and compressed as a phone would."""

import io

import zxingcpp
from PIL import Image, ImageFilter


def photo(*codes, tilt=0):
    table = Image.new("L", (900, 700), 190)
    for at, code in enumerate(codes):
        kind = {8: "EAN8", 12: "UPCA", 13: "EAN13"}[len(code)]
        bars = zxingcpp.create_barcode(code, zxingcpp.BarcodeFormat[kind]).to_image(scale=3)
        table.paste(Image.frombytes("L", bars.shape[::-1], bytes(memoryview(bars))), (300, 130 + 260 * at))
    table = table.rotate(tilt, Image.Resampling.BICUBIC, fillcolor=190).filter(ImageFilter.GaussianBlur(0.8))
    table.save(jpeg := io.BytesIO(), "JPEG", quality=70)
    return jpeg.getvalue()
