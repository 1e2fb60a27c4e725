from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.test.client import MULTIPART_CONTENT
from PIL import ExifTags, Image


def write(club, by="Bo", **fields):
    """Gives the post's address, below both `club.api` and `club.page`."""
    reply = club.clients[by].post(club.api + "posts/", {"title": "Ashfall", "text": "We **held** the ford."} | fields)
    assert reply.status_code == 201, reply.content
    return f"posts/{reply.json()['id']}/"


def from_a_phone(size=(80, 60)):
    """A JPEG that lies on its side, and says three times over where it was taken."""
    exif, saved = Image.Exif(), BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Nottingham"}
    Image.new("RGB", size, "teal").save(saved, "JPEG", exif=exif, xmp=b"<x>Nottingham</x>", comment=b"Nottingham")
    return saved.getvalue()


def upload(club, post, data=None, by="Bo", caption="The ford at dusk", **options):
    body = {"photograph": SimpleUploadedFile("a.jpg", data or from_a_phone()), "caption": caption}
    return browser_of(club, by).post(f"{club.api}{post}photographs/", body, MULTIPART_CONTENT, **options)


def browser_of(club, name=None):
    browser = Client()
    if name:
        browser.force_login(club.users[name])
    return browser
