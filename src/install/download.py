"""Downloads a release archive, and extracts one program from it.

Usage: download.py URL MEMBER OUTPUT_PATH

HTTPS authenticates the archive, and its own CRC detects a corrupt transfer.
"""

import gzip
import http.client
import io
import ssl
import sys
import tarfile
import urllib.error
import urllib.request
import zipfile
import zlib
from pathlib import Path

import truststore

url, member, output_path = sys.argv[1], sys.argv[2], Path(sys.argv[3])
# The system's trust store has the root certificate of a school's TLS filter. Python's own does not.
context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
try:
    archive = urllib.request.urlopen(url, timeout=20, context=context).read()
except (OSError, http.client.HTTPException) as error:
    if isinstance(error, urllib.error.HTTPError) and error.code == 404:
        sys.exit("Its makers have built none for this system.")
    sys.exit(f"The download failed: {getattr(error, 'reason', error)}.")

try:
    if url.endswith(".zip"):
        output_path.write_bytes(zipfile.ZipFile(io.BytesIO(archive)).read(member))
    else:
        # `tarfile` would stop after the member, before gzip's CRC.
        with tarfile.open(fileobj=io.BytesIO(gzip.decompress(archive))) as tar:
            output_path.write_bytes((tar.extractfile(member) or io.BytesIO()).read())
except (gzip.BadGzipFile, zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, KeyError):
    sys.exit("The downloaded archive is damaged.")
output_path.chmod(0o755)
