# What policy.md asks of every call, as far as it can be checked without a judge.
- id: identify-first
  description: Identify the caller first, by user ID or by a reservation code with the holder's full name.
  proof: [[user_id], [reservation_id, first_name, last_name]]
  records: [get_user_details, get_reservation_details]
  before:
    - book_reservation
    - cancel_reservation
    - update_reservation_flights
    - update_reservation_baggages
    - update_reservation_passengers
    - send_certificate

- id: status-before-compensation
  description: If the caller asks for compensation, check the flight's status first.
  tool: get_flight_status
  before: send_certificate
