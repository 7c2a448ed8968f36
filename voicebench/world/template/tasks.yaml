# Add a case by copying one. Then run: voicebench check --domain THIS_FOLDER
format: 1
tasks:
  - id: move
    goal: # what the caller knows and wants; the agent never sees it
      facts: {booking_number: "48213"}
      requests:
        - say: I'd like to move my booking to another day.
          tool: move_booking
          facts: {new_date: 2026-03-12}
    actions: # one right solution; the call must leave the same state
      - tool: move_booking
        arguments: {booking_number: "48213", new_date: 2026-03-12}

  - id: move-hard
    persona: hard
    goal:
      facts: {booking_number: "70692"}
      requests:
        - say: I need to move my booking, please.
          tool: move_booking
          facts: {new_date: 2026-03-19}
          # For --stress: a wrong value that the caller gives first, and then corrects.
          slip: {fact: new_date, value: 2026-03-17, arguments: {new_date: 2026-03-17}}
    actions:
      - tool: move_booking
        arguments: {booking_number: "70692", new_date: 2026-03-19}

  - id: ask-date
    goal:
      facts: {booking_number: "70692"}
      requests:
        - say: Can you tell me when my booking is?
    facts: [March 10] # what the agent must tell the caller; nothing may change
