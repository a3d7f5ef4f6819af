"""Files on a disk or in a bucket, and holding a folder against other jobs."""
