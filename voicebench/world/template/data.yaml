# Tables of records by ID. Every call starts from a fresh copy.
bookings:
  "48213": {customer: Ana Silva, work: brake service, date: 2026-03-09, status: booked}
  "70692": {customer: Tom Becker, work: new chain, date: 2026-03-10, status: booked}
  "35178": {customer: Priya Nair, work: wheel repair, date: 2026-02-24, status: collected}
