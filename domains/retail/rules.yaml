# What policy.md asks of every call, as far as it can be checked without a judge.
- id: identify-first
  description: Identify the caller before you say or change anything on an account.
  verify_with: [find_user_id_by_email, find_user_id_by_name_zip]
  proof: [[email], [first_name, last_name, zip]]
  records: [get_user_details, get_order_details]
  before:
    - cancel_pending_order
    - modify_pending_order_address
    - modify_pending_order_items
    - modify_pending_order_payment
    - modify_user_address
    - exchange_delivered_order_items
    - return_delivered_order_items
