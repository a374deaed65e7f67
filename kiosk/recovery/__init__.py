"""Getting a cabinet back with no SSH: from a USB stick, a config file or the previous release.

A running cabinet holds its ledger open, so it only prepares a restore. It copies what is on the
stick to its own disk, checks it there, and writes one file that says the restore is due. Every
start looks for that file and finishes the job before it opens anything. So a power cut leaves the
old cabinet before the file is written, and the new one after.
"""
