"""Brings what releases 1.0.0 and 2.0.0 stored into today's shapes, once. Nothing else knows the old ones.

`campaign.Upgrade` works on JSON documents. A migration runs it on the database, and a restore on an old export.
"""
