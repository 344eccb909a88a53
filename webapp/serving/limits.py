"""The one address that takes a larger upload than any photo, and how large that may be."""

from webapp.storage.store import STORAGE_CAP

RESTORE_PATH = "/restore"
MAX_BACKUP_BYTES = STORAGE_CAP + STORAGE_CAP // 10
