"""The table that a delivery's three files are joined into."""

from mage_project.storage.tables import Column, Table

PASSAGES = Table(
    "toll_passages",
    "One vehicle passing one toll plaza, as one delivery reports it.",
    (
        Column("row_id", "bigint", "Unique only inside its delivery."),
        Column(
            "passed_at",
            "timestamp",
            "When, on the operator's clock; the files name no zone.",
            ("timestamp",),
        ),
        Column(
            "vehicle_number",
            "bigint",
            "The anonymised registration number.",
            ("anonymized_vehicle_number",),
        ),
        Column("vehicle_type", "text", "CAR, VAN or TRUCK, in upper case.", ("type",)),
        Column("axles", "smallint", "The number of axles.", ("number_of_axles",)),
        Column("plaza_id", "integer", "The toll plaza.", ("tollplaza_id",)),
        Column("plaza_code", "text", "The plaza's accounting code.", ("tollplaza_code",)),
        Column("payment_code", "text", "The way of payment, such as PTE, PTP or PTC."),
        Column("vehicle_code", "text", "The plaza's category for the vehicle."),
    ),
    searched_by=("passed_at",),
    is_partitioned=True,
)
