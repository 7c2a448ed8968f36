# What policy.md asks of every call, as far as it can be checked without a judge.
- id: identify-first
  description: Look the caller up by phone number, or by name and date of birth.
  tool: [get_customer_by_phone, get_customer_by_name]
  before: [refuel_data, send_payment_request, resume_line, suspend_line, enable_roaming, disable_roaming]
