"""Creates or upgrades Superset's own tables and roles. Runs in Superset's environment."""

import flask_migrate
import sqlalchemy
from alembic.migration import MigrationContext
from alembic.operations import Operations
from superset.app import create_app
from superset.extensions import appbuilder


def allow_one_name_in_two_schemas(url: str) -> None:
    """Superset's migrations mean to drop this constraint, and on SQLite do not find it."""
    # On Superset's own engine, rebuilding the table would delete the rows that refer to it.
    with sqlalchemy.create_engine(url).begin() as connection:
        constraints = sqlalchemy.inspect(connection).get_unique_constraints("tables")
        if ["table_name"] in (constraint["column_names"] for constraint in constraints):
            operations = Operations(MigrationContext.configure(connection))
            naming = {"uq": "uq_%(column_0_name)s"}
            with operations.batch_alter_table("tables", naming_convention=naming) as tables:
                tables.drop_constraint("uq_table_name")


if __name__ == "__main__":
    app = create_app()
    with app.app_context():
        flask_migrate.upgrade()
        appbuilder.add_permissions(update_perms=True)
        appbuilder.sm.sync_role_definitions()
    allow_one_name_in_two_schemas(app.config["SQLALCHEMY_DATABASE_URI"])
