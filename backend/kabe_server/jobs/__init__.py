"""Generation jobs, which run on this machine or on Celery workers.

The database alone says who runs a job. A queue only tells some runner to look, so it may lose or repeat
messages and do no harm.
"""
