"""Bounds what a request may put on the disk. Django would keep files of any size, before it knows who sent them."""

from typing import Any

from django.core.files.uploadhandler import FileUploadHandler, SkipFile

from sitekit.codec import TooLarge

LARGEST_UPLOAD = 100 * 2**20  # No reader takes more.
_BESIDE_THE_FILE = 2**20


class UploadLimit(FileUploadHandler):
    """Keeps one file, and of that only enough for its reader to refuse it in its own words, beside the form."""

    has_file = is_extra = False

    def handle_raw_input(self, *args: Any, **kwargs: Any) -> None:
        _, meta, content_length, *_ = args
        # A program can be answered at once. A browser shows no answer until it has sent everything.
        if content_length > LARGEST_UPLOAD + _BESIDE_THE_FILE and meta.get("PATH_INFO", "").startswith("/api/"):
            raise TooLarge(f"The upload is over {LARGEST_UPLOAD // 2**20} MB. Check that it is the right file.")

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        self.is_extra, self.has_file = self.has_file, True

    def receive_data_chunk(self, raw_data: bytes, start: int) -> bytes | None:
        if self.is_extra:
            raise SkipFile
        return raw_data if start <= LARGEST_UPLOAD else None

    def file_complete(self, file_size: int) -> None:
        """The handlers that follow make the file."""
