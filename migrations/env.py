"""Runs migrations inside the transaction that `app.store.migrate` has opened."""

from alembic import context

from causelab.store.tables import metadata

context.configure(
    connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True
)
with context.begin_transaction():
    context.run_migrations()
