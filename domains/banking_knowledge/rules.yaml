# What policy.md asks of every call, as far as it can be checked without a judge.
- id: verify-before-telling
  description: Before you tell anything in a customer's records, have them give two of four details.
  verify_with: log_verification
  proof:
    - [date_of_birth, phone_number]
    - [date_of_birth, email]
    - [date_of_birth, address]
    - [phone_number, email]
    - [phone_number, address]
    - [email, address]
  records:
    - get_user_information_by_id
    - get_user_information_by_name
    - get_user_information_by_email
    - get_referrals_by_user
    - get_credit_card_accounts_by_user
    - get_credit_card_transactions_by_user
    - call_discoverable_agent_tool

- id: verify-before-changing
  description: Before you change anything in a customer's records, verify them and call log_verification.
  tool: log_verification
  before:
    - activate_debit_card_8291
    - activate_debit_card_8292
    - activate_debit_card_8293
    - apply_checking_account_credit_5829
    - apply_credit_card_account_flag_6147
    - apply_savings_account_credit_6831
    - apply_statement_credit_8472
    - approve_credit_limit_increase_5847
    - change_debit_card_pin_6285
    - change_user_email
    - clear_debit_card_fraud_alert_4892
    - close_bank_account_7392
    - close_credit_card_account_7834
    - close_debit_card_4721
    - deny_credit_limit_increase_5848
    - file_credit_card_transaction_dispute_4829
    - file_debit_card_transaction_dispute_6281
    - freeze_debit_card_3892
    - log_credit_card_closure_reason_4521
    - open_bank_account_4821
    - order_debit_card_5739
    - order_replacement_credit_card_7291
    - pay_credit_card_from_checking_9182
    - request_temporary_debit_card_limit_increase_8374
    - reset_debit_card_pin_6284
    - set_debit_card_recurring_block_7382
    - submit_credit_limit_increase_request_7392
    - submit_interest_discrepancy_report_7294
    - transfer_funds_between_bank_accounts_7291
    - unfreeze_debit_card_3893
    - update_transaction_rewards_3847
