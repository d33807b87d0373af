"""Creates or upgrades Superset's own tables and roles. Runs in Superset's environment."""

import flask_migrate
from superset.app import create_app
from superset.extensions import appbuilder

if __name__ == "__main__":
    with create_app().app_context():
        flask_migrate.upgrade()
        appbuilder.add_permissions(update_perms=True)
        appbuilder.sm.sync_role_definitions()
