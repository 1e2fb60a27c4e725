"""What a request may upload. `titanledger.front.bodies` refuses a larger one before Django sees it."""

from typing import Any

from django.core.files.uploadhandler import FileUploadHandler, SkipFile

LARGEST_UPLOAD = 100 * 2**20  # No reader takes more.


class OneFileOnly(FileUploadHandler):
    has_file = is_extra = False

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        self.is_extra, self.has_file = self.has_file, True

    def receive_data_chunk(self, raw_data: bytes, start: int) -> bytes:
        if self.is_extra:
            raise SkipFile
        return raw_data

    def file_complete(self, file_size: int) -> None:
        """The handlers that follow make the file."""
