url: ${CLINIC_URL:-http://127.0.0.1:9000}
openapi: ../../openapi.json
reset: POST /test/reset
state: GET /test/state
headers: {X-API-Key: "${CLINIC_API_KEY}"}
today: 2026-03-02
reads: [verify_patient]
writes:
  book_appointment:
    action: [book]
    read_back: {date: date, time: time}
  move_appointment:
    action: [move, reschedule]
    read_back: {date: date, time: time}
  cancel_appointment:
    action: [cancel]
    details:
      - {name: date, kind: date, from: list_appointments, value: "/appointment_id={appointment_id}/date"}
      - {name: time, kind: time, from: list_appointments, value: "/appointment_id={appointment_id}/time"}
      - {name: fee, kind: money, from: list_appointments, value: "/appointment_id={appointment_id}/cancellation_fee"}
