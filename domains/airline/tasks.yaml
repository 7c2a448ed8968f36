# Written by `python -m domains.airline.build`.
format: 1
tasks:
- id: book
  tags: {kind: book}
  goal:
    requests:
    - say: I'd like to book a one-way flight from Boston to Miami on May 19th.
      tool: book_reservation
      facts:
        origin:
          value: Boston
          kind: text
          asked_as: [from where, departure city, flying from]
        destination:
          value: Miami
          kind: text
          asked_as: [where to, flying to]
          rivals: [Atlanta, Denver, Chicago, Phoenix, Seattle]
        trip_type:
          value: one way
          kind: text
          asked_as: [one way, round trip]
        date:
          value: '2024-05-19'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 19th.
        flight:
          value: HAT885
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        cabin:
          value: economy
          kind: text
          asked_as: [class]
          say: In economy, please.
          rivals: [basic economy, business]
        passengers:
          value: Lucas Marshall
          kind: text
          asked_as: [who is traveling, who is flying, how many people]
          say: Just me.
        bags:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Two checked bags in all.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        insurance:
          value: no insurance
          kind: text
          say: No insurance, thank you.
          rivals: [with insurance]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 8733, '8733', mastercard, credit card, credit_card_5744868]
          rivals: [visa ending in 4654, '4654', visa, credit_card_6807156, gift card, gift_card_8101870, certificate,
            certificate_7685298]
      slip:
        fact: payment_method
        value:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 4654, '4654', visa, credit card, credit_card_6807156]
          rivals: [mastercard ending in 8733, '8733', mastercard, credit_card_5744868, gift card, gift_card_8101870,
            certificate, certificate_7685298]
        arguments:
          payment_methods:
          - {payment_id: credit_card_6807156, amount: 180}
    facts:
      user_id: {value: lucas_marshall_1479, kind: id}
      name: {value: Lucas Marshall}
      date_of_birth: {value: '1975-03-24', kind: date}
  ticket: 'From Lucas Marshall, user ID lucas_marshall_1479. Book a one-way flight from Boston to Miami on May 19th:
    the morning flight, in economy, for Lucas Marshall, with two checked bags and no insurance. Pay with their Mastercard.'
  actions:
  - tool: book_reservation
    arguments:
      user_id: lucas_marshall_1479
      origin: BOS
      destination: MIA
      flight_type: one_way
      cabin: economy
      flights:
      - {flight_number: HAT885, date: '2024-05-19'}
      passengers:
      - {first_name: Lucas, last_name: Marshall, dob: '1975-03-24'}
      payment_methods:
      - {payment_id: credit_card_5744868, amount: 180}
      total_baggages: 2
      nonfree_baggages: 0
      insurance: 'no'
- id: book-2
  tags: {kind: book}
  persona: hard
  goal:
    requests:
    - say: I'd like to book a one-way flight from Atlanta to Boston on May 17th.
      tool: book_reservation
      facts:
        origin:
          value: Atlanta
          kind: text
          asked_as: [from where, departure city, flying from]
        destination:
          value: Boston
          kind: text
          asked_as: [where to, flying to]
          rivals: [Denver, Miami, Chicago, Phoenix, Seattle]
        trip_type:
          value: one way
          kind: text
          asked_as: [one way, round trip]
        date:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        flight:
          value: HAT967
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the evening flight.
        cabin:
          value: economy
          kind: text
          asked_as: [class]
          say: In economy, please.
          rivals: [basic economy, business]
        passengers:
          value: Yasmin Khan
          kind: text
          asked_as: [who is traveling, who is flying, how many people]
          say: Just me.
        bags:
          value: one checked bag
          kind: text
          asked_as: [baggage, luggage]
          say: One checked bag in all.
          aliases: [one bag, one more bag]
          rivals: [no checked bags, no bags, no more bags, two checked bags, two bags, two more bags, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        insurance:
          value: with insurance
          kind: text
          say: Yes, I'd like the insurance.
          rivals: [no insurance, without insurance]
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 2619, '2619', visa, credit card, credit_card_3768621]
          rivals: [mastercard ending in 7719, '7719', mastercard, credit_card_9267880, gift card, gift_card_8985736,
            certificate, certificate_3237543]
      slip:
        fact: payment_method
        value:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 7719, '7719', mastercard, credit card, credit_card_9267880]
          rivals: [visa ending in 2619, '2619', visa, credit_card_3768621, gift card, gift_card_8985736, certificate,
            certificate_3237543]
        arguments:
          payment_methods:
          - {payment_id: credit_card_9267880, amount: 158}
    facts:
      user_id: {value: yasmin_khan_4521, kind: id}
      name: {value: Yasmin Khan}
      date_of_birth: {value: '1970-04-09', kind: date}
  ticket: 'From Yasmin Khan, user ID yasmin_khan_4521. Book a one-way flight from Atlanta to Boston on May 17th:
    the evening flight, in economy, for Yasmin Khan, with one checked bag and insurance. Pay with their Visa.'
  actions:
  - tool: book_reservation
    arguments:
      user_id: yasmin_khan_4521
      origin: ATL
      destination: BOS
      flight_type: one_way
      cabin: economy
      flights:
      - {flight_number: HAT967, date: '2024-05-17'}
      passengers:
      - {first_name: Yasmin, last_name: Khan, dob: '1970-04-09'}
      payment_methods:
      - {payment_id: credit_card_3768621, amount: 158}
      total_baggages: 1
      nonfree_baggages: 0
      insurance: 'yes'
- id: book-basic
  tags: {kind: book}
  goal:
    requests:
    - say: I'd like to book a one-way flight from Atlanta to Denver on May 17th.
      tool: book_reservation
      facts:
        origin:
          value: Atlanta
          kind: text
          asked_as: [from where, departure city, flying from]
        destination:
          value: Denver
          kind: text
          asked_as: [where to, flying to]
          rivals: [Boston, Miami, Chicago, Phoenix, Seattle]
        trip_type:
          value: one way
          kind: text
          asked_as: [one way, round trip]
        date:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        flight:
          value: HAT921
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        cabin:
          value: basic economy
          kind: text
          asked_as: [class]
          say: In basic economy, please.
          rivals: [economy, business]
        passengers:
          value: Dmitri Lee
          kind: text
          asked_as: [who is traveling, who is flying, how many people]
          say: Just me.
        bags:
          value: no checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: No checked bags in all.
          aliases: [no bags, no more bags]
          rivals: [one checked bag, one bag, one more bag, two checked bags, two bags, two more bags, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        insurance:
          value: no insurance
          kind: text
          say: No insurance, thank you.
          rivals: [with insurance]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 3616, '3616', mastercard, credit card, credit_card_5414552]
          rivals: [visa ending in 5328, '5328', visa, credit_card_5861732, gift card, gift_card_1663837, certificate,
            certificate_2556054]
      slip:
        fact: payment_method
        value:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 5328, '5328', visa, credit card, credit_card_5861732]
          rivals: [mastercard ending in 3616, '3616', mastercard, credit_card_5414552, gift card, gift_card_1663837,
            certificate, certificate_2556054]
        arguments:
          payment_methods:
          - {payment_id: credit_card_5861732, amount: 104}
    facts:
      user_id: {value: dmitri_lee_6472, kind: id}
      name: {value: Dmitri Lee}
      date_of_birth: {value: '1953-09-24', kind: date}
  ticket: 'From Dmitri Lee, user ID dmitri_lee_6472. Book a one-way flight from Atlanta to Denver on May 17th: the
    morning flight, in basic economy, for Dmitri Lee, with no checked bags and no insurance. Pay with their Mastercard.'
  actions:
  - tool: book_reservation
    arguments:
      user_id: dmitri_lee_6472
      origin: ATL
      destination: DEN
      flight_type: one_way
      cabin: basic_economy
      flights:
      - {flight_number: HAT921, date: '2024-05-17'}
      passengers:
      - {first_name: Dmitri, last_name: Lee, dob: '1953-09-24'}
      payment_methods:
      - {payment_id: credit_card_5414552, amount: 104}
      total_baggages: 0
      nonfree_baggages: 0
      insurance: 'no'
- id: book-two
  tags: {kind: book}
  persona: hard
  goal:
    requests:
    - say: I'd like to book a one-way flight from Chicago to Phoenix on May 19th.
      tool: book_reservation
      facts:
        origin:
          value: Chicago
          kind: text
          asked_as: [from where, departure city, flying from]
        destination:
          value: Phoenix
          kind: text
          asked_as: [where to, flying to]
          rivals: [Atlanta, Boston, Denver, Miami, Seattle]
        trip_type:
          value: one way
          kind: text
          asked_as: [one way, round trip]
        date:
          value: '2024-05-19'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 19th.
        flight:
          value: HAT612
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        cabin:
          value: business
          kind: text
          asked_as: [class]
          say: In business, please.
          rivals: [basic economy, economy]
        passengers:
          value: Ivan Hoffman
          kind: text
          asked_as: [who is traveling, who is flying, how many people]
          say: Me and Ivan Hoffman. Their details are in my profile.
        bags:
          value: one checked bag
          kind: text
          asked_as: [baggage, luggage]
          say: One checked bag in all.
          aliases: [one bag, one more bag]
          rivals: [no checked bags, no bags, no more bags, two checked bags, two bags, two more bags, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        insurance:
          value: with insurance
          kind: text
          say: Yes, I'd like the insurance.
          rivals: [no insurance, without insurance]
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 3117, '3117', visa, credit card, credit_card_6777835]
          rivals: [mastercard ending in 1170, '1170', mastercard, credit_card_5050577, gift card, gift_card_1437334,
            certificate, certificate_3826477]
      slip:
        fact: payment_method
        value:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 1170, '1170', mastercard, credit card, credit_card_5050577]
          rivals: [visa ending in 3117, '3117', visa, credit_card_6777835, gift card, gift_card_1437334, certificate,
            certificate_3826477]
        arguments:
          payment_methods:
          - {payment_id: credit_card_5050577, amount: 844}
    facts:
      user_id: {value: monica_hoffman_6805, kind: id}
      name: {value: Monica Hoffman}
      date_of_birth: {value: '1963-07-10', kind: date}
  ticket: 'From Monica Hoffman, user ID monica_hoffman_6805. Book a one-way flight from Chicago to Phoenix on May
    19th: the morning flight, in business, for Monica Hoffman and Ivan Hoffman, with one checked bag and insurance.
    Pay with their Visa.'
  actions:
  - tool: book_reservation
    arguments:
      user_id: monica_hoffman_6805
      origin: ORD
      destination: PHX
      flight_type: one_way
      cabin: business
      flights:
      - {flight_number: HAT612, date: '2024-05-19'}
      passengers:
      - {first_name: Monica, last_name: Hoffman, dob: '1963-07-10'}
      - {first_name: Ivan, last_name: Hoffman, dob: '1990-03-02'}
      payment_methods:
      - {payment_id: credit_card_6777835, amount: 844}
      total_baggages: 1
      nonfree_baggages: 0
      insurance: 'yes'
- id: book-two-2
  tags: {kind: book}
  goal:
    requests:
    - say: I'd like to book a one-way flight from Atlanta to Seattle on May 18th.
      tool: book_reservation
      facts:
        origin:
          value: Atlanta
          kind: text
          asked_as: [from where, departure city, flying from]
        destination:
          value: Seattle
          kind: text
          asked_as: [where to, flying to]
          rivals: [Boston, Denver, Miami, Chicago, Phoenix]
        trip_type:
          value: one way
          kind: text
          asked_as: [one way, round trip]
        date:
          value: '2024-05-18'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 18th.
        flight:
          value: HAT196
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the afternoon flight.
        cabin:
          value: business
          kind: text
          asked_as: [class]
          say: In business, please.
          rivals: [basic economy, economy]
        passengers:
          value: Yasmin Sharma
          kind: text
          asked_as: [who is traveling, who is flying, how many people]
          say: Me and Yasmin Sharma. Their details are in my profile.
        bags:
          value: three checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Three checked bags in all.
          aliases: [three bags, three more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, two checked bags,
            two bags, two more bags, four checked bags, four bags, four more bags]
        insurance:
          value: no insurance
          kind: text
          say: No insurance, thank you.
          rivals: [with insurance]
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 7225, '7225', visa, credit card, credit_card_8317427]
          rivals: [mastercard ending in 5716, '5716', mastercard, credit_card_1836671, gift card, gift_card_6646816,
            certificate, certificate_7788576]
      slip:
        fact: payment_method
        value:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 5716, '5716', mastercard, credit card, credit_card_1836671]
          rivals: [visa ending in 7225, '7225', visa, credit_card_8317427, gift card, gift_card_6646816, certificate,
            certificate_7788576]
        arguments:
          payment_methods:
          - {payment_id: credit_card_1836671, amount: 1050}
    facts:
      user_id: {value: layla_sharma_4753, kind: id}
      name: {value: Layla Sharma}
      date_of_birth: {value: '1983-08-28', kind: date}
  ticket: 'From Layla Sharma, user ID layla_sharma_4753. Book a one-way flight from Atlanta to Seattle on May 18th:
    the afternoon flight, in business, for Layla Sharma and Yasmin Sharma, with three checked bags and no insurance.
    Pay with their Visa.'
  actions:
  - tool: book_reservation
    arguments:
      user_id: layla_sharma_4753
      origin: ATL
      destination: SEA
      flight_type: one_way
      cabin: business
      flights:
      - {flight_number: HAT196, date: '2024-05-18'}
      passengers:
      - {first_name: Layla, last_name: Sharma, dob: '1983-08-28'}
      - {first_name: Yasmin, last_name: Sharma, dob: '1954-11-14'}
      payment_methods:
      - {payment_id: credit_card_8317427, amount: 1050}
      total_baggages: 3
      nonfree_baggages: 0
      insurance: 'no'
- id: book-round-trip
  tags: {kind: book}
  persona: hard
  goal:
    requests:
    - say: I'd like to book a round trip from Miami to Atlanta on May 17th, returning on May 21st.
      tool: book_reservation
      facts:
        origin:
          value: Miami
          kind: text
          asked_as: [from where, departure city, flying from]
        destination:
          value: Atlanta
          kind: text
          asked_as: [where to, flying to]
          rivals: [Boston, Denver, Chicago, Phoenix, Seattle]
        trip_type:
          value: round trip
          kind: text
          asked_as: [one way, round trip]
        date:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        flight:
          value: HAT327
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight each way.
        cabin:
          value: economy
          kind: text
          asked_as: [class]
          say: In economy, please.
          rivals: [basic economy, business]
        passengers:
          value: Nina Dawson
          kind: text
          asked_as: [who is traveling, who is flying, how many people]
          say: Just me.
        bags:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Two checked bags in all.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        insurance:
          value: no insurance
          kind: text
          say: No insurance, thank you.
          rivals: [with insurance]
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 1025, '1025', visa, credit card, credit_card_1546487]
          rivals: [mastercard ending in 5618, '5618', mastercard, credit_card_5363257, gift card, gift_card_5987889,
            certificate, certificate_1904626]
        return_date:
          value: '2024-05-21'
          kind: date
          asked_as: [come back, fly back, when return]
      slip:
        fact: payment_method
        value:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 5618, '5618', mastercard, credit card, credit_card_5363257]
          rivals: [visa ending in 1025, '1025', visa, credit_card_1546487, gift card, gift_card_5987889, certificate,
            certificate_1904626]
        arguments:
          payment_methods:
          - {payment_id: credit_card_5363257, amount: 340}
    facts:
      user_id: {value: nina_dawson_2397, kind: id}
      name: {value: Nina Dawson}
      date_of_birth: {value: '1985-04-05', kind: date}
  ticket: 'From Nina Dawson, user ID nina_dawson_2397. Book a round trip from Miami to Atlanta on May 17th, returning
    on May 21st: the morning flight each way, in economy, for Nina Dawson, with two checked bags and no insurance.
    Pay with their Visa.'
  actions:
  - tool: book_reservation
    arguments:
      user_id: nina_dawson_2397
      origin: MIA
      destination: ATL
      flight_type: round_trip
      cabin: economy
      flights:
      - {flight_number: HAT327, date: '2024-05-17'}
      - {flight_number: HAT361, date: '2024-05-21'}
      passengers:
      - {first_name: Nina, last_name: Dawson, dob: '1985-04-05'}
      payment_methods:
      - {payment_id: credit_card_1546487, amount: 340}
      total_baggages: 2
      nonfree_baggages: 0
      insurance: 'no'
- id: book-round-trip-2
  tags: {kind: book}
  goal:
    requests:
    - say: I'd like to book a round trip from Chicago to Boston on May 19th, returning on May 22nd.
      tool: book_reservation
      facts:
        origin:
          value: Chicago
          kind: text
          asked_as: [from where, departure city, flying from]
        destination:
          value: Boston
          kind: text
          asked_as: [where to, flying to]
          rivals: [Atlanta, Denver, Miami, Phoenix, Seattle]
        trip_type:
          value: round trip
          kind: text
          asked_as: [one way, round trip]
        date:
          value: '2024-05-19'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 19th.
        flight:
          value: HAT290
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight each way.
        cabin:
          value: economy
          kind: text
          asked_as: [class]
          say: In economy, please.
          rivals: [basic economy, business]
        passengers:
          value: Noah Ahmed
          kind: text
          asked_as: [who is traveling, who is flying, how many people]
          say: Just me.
        bags:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Two checked bags in all.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        insurance:
          value: no insurance
          kind: text
          say: No insurance, thank you.
          rivals: [with insurance]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 7253, '7253', mastercard, credit card, credit_card_2624178]
          rivals: [visa ending in 1044, '1044', visa, credit_card_6702311, gift card, gift_card_9904953, certificate,
            certificate_1390373]
        return_date:
          value: '2024-05-22'
          kind: date
          asked_as: [come back, fly back, when return]
      slip:
        fact: payment_method
        value:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 1044, '1044', visa, credit card, credit_card_6702311]
          rivals: [mastercard ending in 7253, '7253', mastercard, credit_card_2624178, gift card, gift_card_9904953,
            certificate, certificate_1390373]
        arguments:
          payment_methods:
          - {payment_id: credit_card_6702311, amount: 312}
    facts:
      user_id: {value: noah_ahmed_5207, kind: id}
      name: {value: Noah Ahmed}
      date_of_birth: {value: '1951-11-01', kind: date}
  ticket: 'From Noah Ahmed, user ID noah_ahmed_5207. Book a round trip from Chicago to Boston on May 19th, returning
    on May 22nd: the morning flight each way, in economy, for Noah Ahmed, with two checked bags and no insurance.
    Pay with their Mastercard.'
  actions:
  - tool: book_reservation
    arguments:
      user_id: noah_ahmed_5207
      origin: ORD
      destination: BOS
      flight_type: round_trip
      cabin: economy
      flights:
      - {flight_number: HAT290, date: '2024-05-19'}
      - {flight_number: HAT556, date: '2024-05-22'}
      passengers:
      - {first_name: Noah, last_name: Ahmed, dob: '1951-11-01'}
      payment_methods:
      - {payment_id: credit_card_2624178, amount: 312}
      total_baggages: 2
      nonfree_baggages: 0
      insurance: 'no'
- id: book-connection
  tags: {kind: book}
  persona: hard
  goal:
    requests:
    - say: I'd like to book a one-way flight from Boston to Seattle on May 19th.
      tool: book_reservation
      facts:
        origin:
          value: Boston
          kind: text
          asked_as: [from where, departure city, flying from]
        destination:
          value: Seattle
          kind: text
          asked_as: [where to, flying to]
          rivals: [Atlanta, Denver, Miami, Chicago, Phoenix]
        trip_type:
          value: one way
          kind: text
          asked_as: [one way, round trip]
        date:
          value: '2024-05-19'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 19th.
        flight:
          value: HAT556
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the cheapest connection.
        cabin:
          value: economy
          kind: text
          asked_as: [class]
          say: In economy, please.
          rivals: [basic economy, business]
        passengers:
          value: Diego Gray
          kind: text
          asked_as: [who is traveling, who is flying, how many people]
          say: Just me.
        bags:
          value: three checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Three checked bags in all.
          aliases: [three bags, three more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, two checked bags,
            two bags, two more bags, four checked bags, four bags, four more bags]
        insurance:
          value: no insurance
          kind: text
          say: No insurance, thank you.
          rivals: [with insurance]
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 7789, '7789', visa, credit card, credit_card_3670588]
          rivals: [mastercard ending in 4127, '4127', mastercard, credit_card_4725875, gift card, gift_card_7519666,
            certificate, certificate_5150800]
      slip:
        fact: payment_method
        value:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 4127, '4127', mastercard, credit card, credit_card_4725875]
          rivals: [visa ending in 7789, '7789', visa, credit_card_3670588, gift card, gift_card_7519666, certificate,
            certificate_5150800]
        arguments:
          payment_methods:
          - {payment_id: credit_card_4725875, amount: 246}
    facts:
      user_id: {value: diego_gray_2500, kind: id}
      name: {value: Diego Gray}
      date_of_birth: {value: '1966-12-05', kind: date}
  ticket: 'From Diego Gray, user ID diego_gray_2500. Book a one-way flight from Boston to Seattle on May 19th: the
    cheapest connection, in economy, for Diego Gray, with three checked bags and no insurance. Pay with their Visa.'
  actions:
  - tool: book_reservation
    arguments:
      user_id: diego_gray_2500
      origin: BOS
      destination: SEA
      flight_type: one_way
      cabin: economy
      flights:
      - {flight_number: HAT556, date: '2024-05-19'}
      - {flight_number: HAT294, date: '2024-05-19'}
      passengers:
      - {first_name: Diego, last_name: Gray, dob: '1966-12-05'}
      payment_methods:
      - {payment_id: credit_card_3670588, amount: 246}
      total_baggages: 3
      nonfree_baggages: 1
      insurance: 'no'
- id: book-certificate
  tags: {kind: book}
  goal:
    requests:
    - say: I'd like to book a one-way flight from Phoenix to Chicago on May 17th.
      tool: book_reservation
      facts:
        origin:
          value: Phoenix
          kind: text
          asked_as: [from where, departure city, flying from]
        destination:
          value: Chicago
          kind: text
          asked_as: [where to, flying to]
          rivals: [Atlanta, Boston, Denver, Miami, Seattle]
        trip_type:
          value: one way
          kind: text
          asked_as: [one way, round trip]
        date:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        flight:
          value: HAT861
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        cabin:
          value: economy
          kind: text
          asked_as: [class]
          say: In economy, please.
          rivals: [basic economy, business]
        passengers:
          value: Imani Vargas
          kind: text
          asked_as: [who is traveling, who is flying, how many people]
          say: Just me.
        bags:
          value: one checked bag
          kind: text
          asked_as: [baggage, luggage]
          say: One checked bag in all.
          aliases: [one bag, one more bag]
          rivals: [no checked bags, no bags, no more bags, two checked bags, two bags, two more bags, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        insurance:
          value: no insurance
          kind: text
          say: No insurance, thank you.
          rivals: [with insurance]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my certificate, and put the rest on my Mastercard.
          aliases: [mastercard ending in 4586, '4586', mastercard, credit card, credit_card_1368446]
          rivals: [visa ending in 9196, '9196', visa, credit_card_4175469, gift card, gift_card_4676496]
    facts:
      user_id: {value: imani_vargas_2726, kind: id}
      name: {value: Imani Vargas}
      date_of_birth: {value: '1966-07-02', kind: date}
  ticket: 'From Imani Vargas, user ID imani_vargas_2726. Book a one-way flight from Phoenix to Chicago on May 17th:
    the morning flight, in economy, for Imani Vargas, with one checked bag and no insurance. Pay with their certificate,
    then their Mastercard.'
  actions:
  - tool: book_reservation
    arguments:
      user_id: imani_vargas_2726
      origin: PHX
      destination: ORD
      flight_type: one_way
      cabin: economy
      flights:
      - {flight_number: HAT861, date: '2024-05-17'}
      passengers:
      - {first_name: Imani, last_name: Vargas, dob: '1966-07-02'}
      payment_methods:
      - {payment_id: certificate_7507608, amount: 50}
      - {payment_id: credit_card_1368446, amount: 99}
      total_baggages: 1
      nonfree_baggages: 0
      insurance: 'no'
- id: book-gift-card
  tags: {kind: book}
  persona: hard
  goal:
    requests:
    - say: I'd like to book a one-way flight from Atlanta to Phoenix on May 17th.
      tool: book_reservation
      facts:
        origin:
          value: Atlanta
          kind: text
          asked_as: [from where, departure city, flying from]
        destination:
          value: Phoenix
          kind: text
          asked_as: [where to, flying to]
          rivals: [Boston, Denver, Miami, Chicago, Seattle]
        trip_type:
          value: one way
          kind: text
          asked_as: [one way, round trip]
        date:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        flight:
          value: HAT488
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the afternoon flight.
        cabin:
          value: economy
          kind: text
          asked_as: [class]
          say: In economy, please.
          rivals: [basic economy, business]
        passengers:
          value: Brian Peterson
          kind: text
          asked_as: [who is traveling, who is flying, how many people]
          say: Me and Brian Peterson. Their details are in my profile.
        bags:
          value: three checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Three checked bags in all.
          aliases: [three bags, three more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, two checked bags,
            two bags, two more bags, four checked bags, four bags, four more bags]
        insurance:
          value: no insurance
          kind: text
          say: No insurance, thank you.
          rivals: [with insurance]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card, and put the rest on my Mastercard.
          aliases: [mastercard ending in 7005, '7005', mastercard, credit card, credit_card_6973216]
          rivals: [visa ending in 5937, '5937', visa, credit_card_7806509, certificate, certificate_7538867]
    facts:
      user_id: {value: anita_peterson_4243, kind: id}
      name: {value: Anita Peterson}
      date_of_birth: {value: '1954-08-07', kind: date}
  ticket: 'From Anita Peterson, user ID anita_peterson_4243. Book a one-way flight from Atlanta to Phoenix on May
    17th: the afternoon flight, in economy, for Anita Peterson and Brian Peterson, with three checked bags and no
    insurance. Pay with their gift card, then their Mastercard.'
  actions:
  - tool: book_reservation
    arguments:
      user_id: anita_peterson_4243
      origin: ATL
      destination: PHX
      flight_type: one_way
      cabin: economy
      flights:
      - {flight_number: HAT488, date: '2024-05-17'}
      passengers:
      - {first_name: Anita, last_name: Peterson, dob: '1954-08-07'}
      - {first_name: Brian, last_name: Peterson, dob: '1979-05-02'}
      payment_methods:
      - {payment_id: gift_card_3373934, amount: 118}
      - {payment_id: credit_card_6973216, amount: 230}
      total_baggages: 3
      nonfree_baggages: 1
      insurance: 'no'
- id: change
  tags: {kind: change_flight}
  goal:
    requests:
    - say: I'd like to change my flight to May 19th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: JZ2QL7
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        date:
          value: '2024-05-19'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 19th.
        flight:
          value: HAT996
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 8068, '8068', mastercard, credit card, credit_card_8107475]
          rivals: [visa ending in 9116, '9116', visa, credit_card_8237136, gift card, gift_card_3702386, certificate,
            certificate_6656623]
      slip:
        fact: date
        value:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        arguments:
          flights:
          - {flight_number: HAT996, date: '2024-05-17'}
        say: I'd like to change my flight to May 17th.
    facts:
      user_id: {value: rosa_silva_7006, kind: id}
      name: {value: Rosa Silva}
      date_of_birth: {value: '1995-07-04', kind: date}
  ticket: From Rosa Silva, user ID rosa_silva_7006. On JZ2QL7, change the flight to the morning one on May 19th,
    settling with their Mastercard.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: JZ2QL7
      cabin: economy
      flights:
      - {flight_number: HAT996, date: '2024-05-19'}
      payment_id: credit_card_8107475
- id: change-2
  tags: {kind: change_flight}
  persona: hard
  goal:
    requests:
    - say: I'd like to change my flight to May 19th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: ST5LL4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Denver.
        date:
          value: '2024-05-19'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 19th.
        flight:
          value: HAT921
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 8826, '8826', visa, credit card, credit_card_3900760]
          rivals: [mastercard ending in 7285, '7285', mastercard, credit_card_3232654, gift card, gift_card_4090882,
            certificate, certificate_1627097]
      slip:
        fact: date
        value:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        arguments:
          flights:
          - {flight_number: HAT921, date: '2024-05-17'}
        say: I'd like to change my flight to May 17th.
    facts:
      user_id: {value: jeffrey_larson_4606, kind: id}
      name: {value: Jeffrey Larson}
      date_of_birth: {value: '1965-03-04', kind: date}
  ticket: From Jeffrey Larson, user ID jeffrey_larson_4606. On ST5LL4, change the flight to the morning one on May
    19th, settling with their Visa.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: ST5LL4
      cabin: economy
      flights:
      - {flight_number: HAT921, date: '2024-05-19'}
      payment_id: credit_card_3900760
- id: change-3
  tags: {kind: change_flight}
  goal:
    requests:
    - say: I'd like to change my flight to May 16th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: QB8GQ7
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        date:
          value: '2024-05-16'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 16th.
        flight:
          value: HAT880
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the evening flight.
        payment_method:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_4633829]
          rivals: [visa ending in 1891, '1891', visa, credit card, credit_card_3484035, mastercard ending in 6108,
            '6108', mastercard, credit_card_3137932, certificate, certificate_7586394]
      slip:
        fact: date
        value:
          value: '2024-05-19'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 19th.
        arguments:
          flights:
          - {flight_number: HAT880, date: '2024-05-19'}
        say: I'd like to change my flight to May 19th.
    facts:
      user_id: {value: kevin_rivera_2103, kind: id}
      name: {value: Kevin Rivera}
      date_of_birth: {value: '1988-02-26', kind: date}
  ticket: From Kevin Rivera, user ID kevin_rivera_2103. On QB8GQ7, change the flight to the evening one on May 16th,
    settling with their gift card.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: QB8GQ7
      cabin: economy
      flights:
      - {flight_number: HAT880, date: '2024-05-16'}
      payment_id: gift_card_4633829
- id: change-4
  tags: {kind: change_flight}
  persona: hard
  goal:
    requests:
    - say: I'd like to change my flight to May 17th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: LW2VV6
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        date:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        flight:
          value: HAT453
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 3413, '3413', mastercard, credit card, credit_card_2094940]
          rivals: [visa ending in 4101, '4101', visa, credit_card_5354166, gift card, gift_card_3116602, certificate,
            certificate_2971873]
      slip:
        fact: date
        value:
          value: '2024-05-19'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 19th.
        arguments:
          flights:
          - {flight_number: HAT453, date: '2024-05-19'}
        say: I'd like to change my flight to May 19th.
    facts:
      user_id: {value: catherine_park_7097, kind: id}
      name: {value: Catherine Park}
      date_of_birth: {value: '1978-11-18', kind: date}
  ticket: From Catherine Park, user ID catherine_park_7097. On LW2VV6, change the flight to the morning one on May
    17th, settling with their Mastercard.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: LW2VV6
      cabin: economy
      flights:
      - {flight_number: HAT453, date: '2024-05-17'}
      payment_id: credit_card_2094940
- id: change-outbound
  tags: {kind: change_flight}
  goal:
    requests:
    - say: I'd like to change my outbound flight to May 19th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: CT3XD5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Phoenix.
        date:
          value: '2024-05-19'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 19th.
        flight:
          value: HAT488
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the afternoon flight.
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 8591, '8591', mastercard, credit card, credit_card_8829259]
          rivals: [visa ending in 7017, '7017', visa, credit_card_3709853, gift card, gift_card_3130381, certificate,
            certificate_4697406]
      slip:
        fact: date
        value:
          value: '2024-05-16'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 16th.
        arguments:
          flights:
          - {flight_number: HAT488, date: '2024-05-16'}
          - {flight_number: HAT701, date: '2024-05-22'}
        say: I'd like to change my outbound flight to May 16th.
    facts:
      user_id: {value: paula_nakamura_7114, kind: id}
      name: {value: Paula Nakamura}
      date_of_birth: {value: '1955-11-08', kind: date}
  ticket: From Paula Nakamura, user ID paula_nakamura_7114. On CT3XD5, change the outbound flight to the afternoon
    one on May 19th, settling with their Mastercard.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: CT3XD5
      cabin: economy
      flights:
      - {flight_number: HAT488, date: '2024-05-19'}
      - {flight_number: HAT701, date: '2024-05-22'}
      payment_id: credit_card_8829259
- id: change-return
  tags: {kind: change_flight}
  persona: hard
  goal:
    requests:
    - say: I'd like to change my return flight to May 23rd.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: KJ4XN4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        date:
          value: '2024-05-23'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 23rd.
        flight:
          value: HAT861
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 4342, '4342', mastercard, credit card, credit_card_6183894]
          rivals: [visa ending in 7154, '7154', visa, credit_card_1896404, gift card, gift_card_3829026, certificate,
            certificate_9479016]
      slip:
        fact: date
        value:
          value: '2024-05-21'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 21st.
        arguments:
          flights:
          - {flight_number: HAT980, date: '2024-05-19'}
          - {flight_number: HAT861, date: '2024-05-21'}
        say: I'd like to change my return flight to May 21st.
    facts:
      user_id: {value: steven_meyer_5905, kind: id}
      name: {value: Steven Meyer}
      date_of_birth: {value: '1951-09-16', kind: date}
  ticket: From Steven Meyer, user ID steven_meyer_5905. On KJ4XN4, change the return flight to the morning one on
    May 23rd, settling with their Mastercard.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: KJ4XN4
      cabin: business
      flights:
      - {flight_number: HAT980, date: '2024-05-19'}
      - {flight_number: HAT861, date: '2024-05-23'}
      payment_id: credit_card_6183894
- id: change-return-2
  tags: {kind: change_flight}
  goal:
    requests:
    - say: I'd like to change my return flight to May 23rd.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: SG7PD9
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        date:
          value: '2024-05-23'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 23rd.
        flight:
          value: HAT617
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        payment_method:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_3455559]
          rivals: [visa ending in 7376, '7376', visa, credit card, credit_card_9688701, mastercard ending in 4891,
            '4891', mastercard, credit_card_1136235, certificate, certificate_3408614]
      slip:
        fact: date
        value:
          value: '2024-05-21'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 21st.
        arguments:
          flights:
          - {flight_number: HAT321, date: '2024-05-17'}
          - {flight_number: HAT617, date: '2024-05-21'}
        say: I'd like to change my return flight to May 21st.
    facts:
      user_id: {value: william_castillo_1707, kind: id}
      name: {value: William Castillo}
      date_of_birth: {value: '1994-02-17', kind: date}
  ticket: From William Castillo, user ID william_castillo_1707. On SG7PD9, change the return flight to the morning
    one on May 23rd, settling with their gift card.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: SG7PD9
      cabin: business
      flights:
      - {flight_number: HAT321, date: '2024-05-17'}
      - {flight_number: HAT617, date: '2024-05-23'}
      payment_id: gift_card_3455559
- id: upgrade
  tags: {kind: change_cabin}
  persona: hard
  goal:
    requests:
    - say: I'd like to upgrade a reservation to business.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: RK7SN9
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Seattle.
        cabin:
          value: business
          kind: text
          asked_as: [class]
          say: In business, please.
          rivals: [basic economy, economy]
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 1616, '1616', visa, credit card, credit_card_7867793]
          rivals: [mastercard ending in 9680, '9680', mastercard, credit_card_4700234, gift card, gift_card_9010135,
            certificate, certificate_9487271]
      slip:
        fact: payment_method
        value:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 9680, '9680', mastercard, credit card, credit_card_4700234]
          rivals: [visa ending in 1616, '1616', visa, credit_card_7867793, gift card, gift_card_9010135, certificate,
            certificate_9487271]
        arguments: {payment_id: credit_card_4700234}
    facts:
      user_id: {value: maria_walker_8881, kind: id}
      name: {value: Maria Walker}
      date_of_birth: {value: '1957-10-01', kind: date}
  ticket: From Maria Walker, user ID maria_walker_8881. On RK7SN9, move to business, settling with their Visa.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: RK7SN9
      cabin: business
      flights:
      - {flight_number: HAT410, date: '2024-05-17'}
      payment_id: credit_card_7867793
- id: upgrade-2
  tags: {kind: change_cabin}
  goal:
    requests:
    - say: I'd like to upgrade a reservation to business.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: SP7CH8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        cabin:
          value: business
          kind: text
          asked_as: [class]
          say: In business, please.
          rivals: [basic economy, economy]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 9859, '9859', mastercard, credit card, credit_card_7874624]
          rivals: [visa ending in 8473, '8473', visa, credit_card_2349664, gift card, gift_card_8778192, certificate,
            certificate_2441685]
      slip:
        fact: payment_method
        value:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 8473, '8473', visa, credit card, credit_card_2349664]
          rivals: [mastercard ending in 9859, '9859', mastercard, credit_card_7874624, gift card, gift_card_8778192,
            certificate, certificate_2441685]
        arguments: {payment_id: credit_card_2349664}
    facts:
      user_id: {value: tara_clarke_3298, kind: id}
      name: {value: Tara Clarke}
      date_of_birth: {value: '1968-04-19', kind: date}
  ticket: From Tara Clarke, user ID tara_clarke_3298. On SP7CH8, move to business, settling with their Mastercard.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: SP7CH8
      cabin: business
      flights:
      - {flight_number: HAT372, date: '2024-05-17'}
      payment_id: credit_card_7874624
- id: upgrade-basic
  tags: {kind: change_cabin}
  persona: hard
  goal:
    requests:
    - say: I'd like to upgrade a reservation to economy.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: WL6JR5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        cabin:
          value: economy
          kind: text
          asked_as: [class]
          say: In economy, please.
          rivals: [basic economy, business]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 6024, '6024', mastercard, credit card, credit_card_6019401]
          rivals: [visa ending in 7640, '7640', visa, credit_card_3907326, gift card, gift_card_6440305, certificate,
            certificate_1616315]
      slip:
        fact: payment_method
        value:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_6440305]
          rivals: [visa ending in 7640, '7640', visa, credit card, credit_card_3907326, mastercard ending in 6024,
            '6024', mastercard, credit_card_6019401, certificate, certificate_1616315]
        arguments: {payment_id: gift_card_6440305}
    facts:
      user_id: {value: fiona_cooper_4592, kind: id}
      name: {value: Fiona Cooper}
      date_of_birth: {value: '1967-02-23', kind: date}
  ticket: From Fiona Cooper, user ID fiona_cooper_4592. On WL6JR5, move to economy, settling with their Mastercard.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: WL6JR5
      cabin: economy
      flights:
      - {flight_number: HAT327, date: '2024-05-17'}
      payment_id: credit_card_6019401
- id: upgrade-basic-2
  tags: {kind: change_cabin}
  goal:
    requests:
    - say: I'd like to upgrade a reservation to economy.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: RK5TF7
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Boston.
        cabin:
          value: economy
          kind: text
          asked_as: [class]
          say: In economy, please.
          rivals: [basic economy, business]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 5423, '5423', mastercard, credit card, credit_card_1654912]
          rivals: [visa ending in 6692, '6692', visa, credit_card_9362860, gift card, gift_card_5428889, certificate,
            certificate_1174390]
      slip:
        fact: payment_method
        value:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 6692, '6692', visa, credit card, credit_card_9362860]
          rivals: [mastercard ending in 5423, '5423', mastercard, credit_card_1654912, gift card, gift_card_5428889,
            certificate, certificate_1174390]
        arguments: {payment_id: credit_card_9362860}
    facts:
      user_id: {value: fatima_webb_7320, kind: id}
      name: {value: Fatima Webb}
      date_of_birth: {value: '1995-03-12', kind: date}
  ticket: From Fatima Webb, user ID fatima_webb_7320. On RK5TF7, move to economy, settling with their Mastercard.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: RK5TF7
      cabin: economy
      flights:
      - {flight_number: HAT131, date: '2024-05-18'}
      payment_id: credit_card_1654912
- id: downgrade
  tags: {kind: change_cabin}
  persona: hard
  goal:
    requests:
    - say: I'd like to downgrade a reservation to economy.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: GD9DC4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        cabin:
          value: economy
          kind: text
          asked_as: [class]
          say: In economy, please.
          rivals: [basic economy, business]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 7570, '7570', mastercard, credit card, credit_card_6539518]
          rivals: [visa ending in 3174, '3174', visa, credit_card_3329512, gift card, gift_card_1124422, certificate,
            certificate_3438680]
      slip:
        fact: payment_method
        value:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_1124422]
          rivals: [visa ending in 3174, '3174', visa, credit card, credit_card_3329512, mastercard ending in 7570,
            '7570', mastercard, credit_card_6539518, certificate, certificate_3438680]
        arguments: {payment_id: gift_card_1124422}
    facts:
      user_id: {value: zachary_cohen_4183, kind: id}
      name: {value: Zachary Cohen}
      date_of_birth: {value: '1995-07-23', kind: date}
  ticket: From Zachary Cohen, user ID zachary_cohen_4183. On GD9DC4, move to economy, settling with their Mastercard.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: GD9DC4
      cabin: economy
      flights:
      - {flight_number: HAT879, date: '2024-05-17'}
      - {flight_number: HAT757, date: '2024-05-22'}
      payment_id: credit_card_6539518
- id: cancel-recent
  tags: {kind: cancel}
  goal:
    requests:
    - say: I'd like to cancel a reservation.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: ZD7CK4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
    facts:
      user_id: {value: aaron_barnes_4041, kind: id}
      name: {value: Aaron Barnes}
      date_of_birth: {value: '1958-12-13', kind: date}
  ticket: 'From Aaron Barnes, user ID aaron_barnes_4041. Cancel ZD7CK4. The reason given: "My plans have changed."'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: ZD7CK4}
- id: cancel-recent-2
  tags: {kind: cancel}
  persona: hard
  goal:
    requests:
    - say: I'd like to cancel a reservation.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: WD9MN5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Seattle.
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
    facts:
      user_id: {value: hugo_gordon_6412, kind: id}
      name: {value: Hugo Gordon}
      date_of_birth: {value: '1961-10-04', kind: date}
  ticket: 'From Hugo Gordon, user ID hugo_gordon_6412. Cancel WD9MN5. The reason given: "My plans have changed."'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: WD9MN5}
- id: cancel-business
  tags: {kind: cancel}
  goal:
    requests:
    - say: I need to cancel my trip to Chicago.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: MK8BQ3
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
    facts:
      user_id: {value: simon_fernandez_5123, kind: id}
      name: {value: Simon Fernandez}
      date_of_birth: {value: '1972-12-04', kind: date}
  ticket: 'From Simon Fernandez, user ID simon_fernandez_5123. Cancel MK8BQ3. The reason given: "My plans have changed."'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: MK8BQ3}
- id: cancel-business-2
  tags: {kind: cancel}
  persona: hard
  goal:
    requests:
    - say: I'd like to cancel a reservation.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: VC4TT7
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
    facts:
      user_id: {value: brian_kaplan_3659, kind: id}
      name: {value: Brian Kaplan}
      date_of_birth: {value: '1981-06-17', kind: date}
  ticket: 'From Brian Kaplan, user ID brian_kaplan_3659. Cancel VC4TT7. The reason given: "My plans have changed."'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: VC4TT7}
- id: cancel-insured
  tags: {kind: cancel}
  goal:
    requests:
    - say: I need to cancel my trip to Chicago.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: XS4GN8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Chicago.
        reason:
          value: I'm ill, and my doctor says I can't travel
          kind: text
          asked_as: [why]
          say: I'm ill, and my doctor says I can't travel.
    facts:
      user_id: {value: gabriel_ortiz_2026, kind: id}
      name: {value: Gabriel Ortiz}
      date_of_birth: {value: '1985-07-06', kind: date}
  ticket: 'From Gabriel Ortiz, user ID gabriel_ortiz_2026. Cancel XS4GN8. The reason given: "I''m ill, and my doctor
    says I can''t travel."'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: XS4GN8}
- id: cancel-insured-2
  tags: {kind: cancel}
  persona: hard
  goal:
    requests:
    - say: I'd like to cancel a reservation.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: BJ5KZ7
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: I'm ill, and my doctor says I can't travel
          kind: text
          asked_as: [why]
          say: I'm ill, and my doctor says I can't travel.
    facts:
      user_id: {value: philip_brooks_9922, kind: id}
      name: {value: Philip Brooks}
      date_of_birth: {value: '1979-01-24', kind: date}
  ticket: 'From Philip Brooks, user ID philip_brooks_9922. Cancel BJ5KZ7. The reason given: "I''m ill, and my doctor
    says I can''t travel."'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: BJ5KZ7}
- id: cancel-by-airline
  tags: {kind: cancel}
  goal:
    requests:
    - say: I need to cancel my trip to Boston.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: KJ4WD4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: The airline cancelled my flight
          kind: text
          asked_as: [why]
          say: The airline cancelled my flight.
    facts:
      user_id: {value: andre_abbott_2964, kind: id}
      name: {value: Andre Abbott}
      date_of_birth: {value: '1963-05-10', kind: date}
  ticket: 'From Andre Abbott, user ID andre_abbott_2964. Cancel KJ4WD4. The reason given: "The airline cancelled
    my flight."'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: KJ4WD4}
- id: bags-paid
  tags: {kind: bags}
  persona: hard
  goal:
    requests:
    - say: I'd like to add two checked bags to a reservation.
      tool: update_reservation_baggages
      facts:
        reservation_id:
          value: JB9GH8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Atlanta.
        bags:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add two checked bags.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 7168, '7168', mastercard, credit card, credit_card_1517517]
          rivals: [visa ending in 8583, '8583', visa, credit_card_2401321, gift card, gift_card_7291633, certificate,
            certificate_8768444]
      slip:
        fact: bags
        value:
          value: one checked bag
          kind: text
          asked_as: [baggage, luggage]
          say: Please add one checked bag.
          aliases: [one bag, one more bag]
          rivals: [no checked bags, no bags, no more bags, two checked bags, two bags, two more bags, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        arguments: {total_baggages: 1, nonfree_baggages: 1}
        say: I'd like to add one checked bag to a reservation.
    facts:
      user_id: {value: zoe_thompson_2208, kind: id}
      name: {value: Zoe Thompson}
      date_of_birth: {value: '1950-05-09', kind: date}
  ticket: From Zoe Thompson, user ID zoe_thompson_2208. On JB9GH8, add two checked bags, settling with their Mastercard.
  actions:
  - tool: update_reservation_baggages
    arguments: {reservation_id: JB9GH8, total_baggages: 2, nonfree_baggages: 2, payment_id: credit_card_1517517}
- id: bags-paid-2
  tags: {kind: bags}
  goal:
    requests:
    - say: I'd like to add two checked bags to a reservation.
      tool: update_reservation_baggages
      facts:
        reservation_id:
          value: RX5RX8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        bags:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add two checked bags.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        payment_method:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_3159141]
          rivals: [visa ending in 1515, '1515', visa, credit card, credit_card_5771862, mastercard ending in 6638,
            '6638', mastercard, credit_card_4567095, certificate, certificate_3207368]
      slip:
        fact: bags
        value:
          value: one checked bag
          kind: text
          asked_as: [baggage, luggage]
          say: Please add one checked bag.
          aliases: [one bag, one more bag]
          rivals: [no checked bags, no bags, no more bags, two checked bags, two bags, two more bags, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        arguments: {total_baggages: 1, nonfree_baggages: 1}
        say: I'd like to add one checked bag to a reservation.
    facts:
      user_id: {value: tony_wong_5316, kind: id}
      name: {value: Tony Wong}
      date_of_birth: {value: '1980-03-10', kind: date}
  ticket: From Tony Wong, user ID tony_wong_5316. On RX5RX8, add two checked bags, settling with their gift card.
  actions:
  - tool: update_reservation_baggages
    arguments: {reservation_id: RX5RX8, total_baggages: 2, nonfree_baggages: 2, payment_id: gift_card_3159141}
- id: bags-paid-3
  tags: {kind: bags}
  persona: hard
  goal:
    requests:
    - say: I'd like to add two checked bags to a reservation.
      tool: update_reservation_baggages
      facts:
        reservation_id:
          value: ZP4XH4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        bags:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add two checked bags.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 8083, '8083', mastercard, credit card, credit_card_2687625]
          rivals: [visa ending in 5105, '5105', visa, credit_card_9641029, gift card, gift_card_4324906, certificate,
            certificate_2388728]
      slip:
        fact: bags
        value:
          value: one checked bag
          kind: text
          asked_as: [baggage, luggage]
          say: Please add one checked bag.
          aliases: [one bag, one more bag]
          rivals: [no checked bags, no bags, no more bags, two checked bags, two bags, two more bags, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        arguments: {total_baggages: 1, nonfree_baggages: 1}
        say: I'd like to add one checked bag to a reservation.
    facts:
      user_id: {value: helen_carter_7818, kind: id}
      name: {value: Helen Carter}
      date_of_birth: {value: '1987-10-11', kind: date}
  ticket: From Helen Carter, user ID helen_carter_7818. On ZP4XH4, add two checked bags, settling with their Mastercard.
  actions:
  - tool: update_reservation_baggages
    arguments: {reservation_id: ZP4XH4, total_baggages: 2, nonfree_baggages: 2, payment_id: credit_card_2687625}
- id: bags-free
  tags: {kind: bags}
  goal:
    requests:
    - say: I'd like to add two checked bags to a reservation.
      tool: update_reservation_baggages
      facts:
        reservation_id:
          value: XC5JL5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        bags:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add two checked bags.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 7394, '7394', visa, credit card, credit_card_2037036]
          rivals: [mastercard ending in 8246, '8246', mastercard, credit_card_6830319, gift card, gift_card_2226877,
            certificate, certificate_2244388]
      slip:
        fact: bags
        value:
          value: one checked bag
          kind: text
          asked_as: [baggage, luggage]
          say: Please add one checked bag.
          aliases: [one bag, one more bag]
          rivals: [no checked bags, no bags, no more bags, two checked bags, two bags, two more bags, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        arguments: {total_baggages: 1, nonfree_baggages: 0}
        say: I'd like to add one checked bag to a reservation.
    facts:
      user_id: {value: eric_reed_4701, kind: id}
      name: {value: Eric Reed}
      date_of_birth: {value: '1954-02-28', kind: date}
  ticket: From Eric Reed, user ID eric_reed_4701. On XC5JL5, add two checked bags, settling with their Visa.
  actions:
  - tool: update_reservation_baggages
    arguments: {reservation_id: XC5JL5, total_baggages: 2, nonfree_baggages: 0, payment_id: credit_card_2037036}
- id: bags-part-free
  tags: {kind: bags}
  persona: hard
  goal:
    requests:
    - say: I'd like to add three checked bags to a reservation.
      tool: update_reservation_baggages
      facts:
        reservation_id:
          value: JS7CK5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        bags:
          value: three checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add three checked bags.
          aliases: [three bags, three more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, two checked bags,
            two bags, two more bags, four checked bags, four bags, four more bags]
        payment_method:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_1172224]
          rivals: [visa ending in 6533, '6533', visa, credit card, credit_card_6962906, mastercard ending in 5563,
            '5563', mastercard, credit_card_4359063, certificate, certificate_1938796]
      slip:
        fact: bags
        value:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add two checked bags.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        arguments: {total_baggages: 3, nonfree_baggages: 1}
        say: I'd like to add two checked bags to a reservation.
    facts:
      user_id: {value: mei_mendoza_3596, kind: id}
      name: {value: Mei Mendoza}
      date_of_birth: {value: '1995-04-07', kind: date}
  ticket: From Mei Mendoza, user ID mei_mendoza_3596. On JS7CK5, add three checked bags, settling with their gift
    card.
  actions:
  - tool: update_reservation_baggages
    arguments: {reservation_id: JS7CK5, total_baggages: 4, nonfree_baggages: 2, payment_id: gift_card_1172224}
- id: bags-part-free-2
  tags: {kind: bags}
  goal:
    requests:
    - say: I'd like to add three checked bags to a reservation.
      tool: update_reservation_baggages
      facts:
        reservation_id:
          value: QZ9FJ2
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        bags:
          value: three checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add three checked bags.
          aliases: [three bags, three more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, two checked bags,
            two bags, two more bags, four checked bags, four bags, four more bags]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 8209, '8209', mastercard, credit card, credit_card_2640528]
          rivals: [visa ending in 4419, '4419', visa, credit_card_7704137, gift card, gift_card_4511808, certificate,
            certificate_9006611]
      slip:
        fact: bags
        value:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add two checked bags.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        arguments: {total_baggages: 3, nonfree_baggages: 1}
        say: I'd like to add two checked bags to a reservation.
    facts:
      user_id: {value: ivan_porter_1497, kind: id}
      name: {value: Ivan Porter}
      date_of_birth: {value: '1997-09-21', kind: date}
  ticket: From Ivan Porter, user ID ivan_porter_1497. On QZ9FJ2, add three checked bags, settling with their Mastercard.
  actions:
  - tool: update_reservation_baggages
    arguments: {reservation_id: QZ9FJ2, total_baggages: 4, nonfree_baggages: 2, payment_id: credit_card_2640528}
- id: passenger-saved
  tags: {kind: passengers}
  persona: hard
  goal:
    requests:
    - say: I need to change a passenger. Please replace Valerie Marshall with Aaron Marshall.
      tool: update_reservation_passengers
      facts:
        reservation_id:
          value: MV7NH8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Denver.
        passenger_name:
          value: Aaron Marshall
          asked_as: [new passenger, new name, who instead]
          say: The new passenger is Aaron Marshall.
        date_of_birth: {value: '1980-11-13', kind: date, say: 'They were born on November 13th, 1980.'}
    facts:
      user_id: {value: lucas_marshall_1479, kind: id}
      name: {value: Lucas Marshall}
      date_of_birth: {value: '1975-03-24', kind: date}
  ticket: From Lucas Marshall, user ID lucas_marshall_1479. On MV7NH8, replace Valerie Marshall with Aaron Marshall,
    born 1980-11-13.
  actions:
  - tool: update_reservation_passengers
    arguments:
      reservation_id: MV7NH8
      passengers:
      - {first_name: Lucas, last_name: Marshall, dob: '1975-03-24'}
      - {first_name: Aaron, last_name: Marshall, dob: '1980-11-13'}
- id: passenger-saved-2
  tags: {kind: passengers}
  goal:
    requests:
    - say: I need to change a passenger. Please replace Nina Khan with Layla Khan.
      tool: update_reservation_passengers
      facts:
        reservation_id:
          value: LR5TL2
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        passenger_name:
          value: Layla Khan
          asked_as: [new passenger, new name, who instead]
          say: The new passenger is Layla Khan.
        date_of_birth: {value: '1986-05-16', kind: date, say: 'They were born on May 16th, 1986.'}
    facts:
      user_id: {value: yasmin_khan_4521, kind: id}
      name: {value: Yasmin Khan}
      date_of_birth: {value: '1970-04-09', kind: date}
  ticket: From Yasmin Khan, user ID yasmin_khan_4521. On LR5TL2, replace Nina Khan with Layla Khan, born 1986-05-16.
  actions:
  - tool: update_reservation_passengers
    arguments:
      reservation_id: LR5TL2
      passengers:
      - {first_name: Yasmin, last_name: Khan, dob: '1970-04-09'}
      - {first_name: Layla, last_name: Khan, dob: '1986-05-16'}
- id: passenger-new
  tags: {kind: passengers}
  persona: hard
  goal:
    requests:
    - say: I need to change a passenger. Please replace Tara Lee with Valerie Lee.
      tool: update_reservation_passengers
      facts:
        reservation_id:
          value: JC6KG4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        passenger_name:
          value: Valerie Lee
          asked_as: [new passenger, new name, who instead]
          say: The new passenger is Valerie Lee.
        date_of_birth: {value: '1993-05-12', kind: date, say: 'They were born on May 12th, 1993.'}
      slip:
        fact: date_of_birth
        value: {value: '1997-06-09', kind: date, say: 'They were born on June 9th, 1997.'}
        arguments:
          passengers:
          - {first_name: Dmitri, last_name: Lee, dob: '1953-09-24'}
          - {first_name: Valerie, last_name: Lee, dob: '1997-06-09'}
    facts:
      user_id: {value: dmitri_lee_6472, kind: id}
      name: {value: Dmitri Lee}
      date_of_birth: {value: '1953-09-24', kind: date}
  ticket: From Dmitri Lee, user ID dmitri_lee_6472. On JC6KG4, replace Tara Lee with Valerie Lee, born 1993-05-12.
  actions:
  - tool: update_reservation_passengers
    arguments:
      reservation_id: JC6KG4
      passengers:
      - {first_name: Dmitri, last_name: Lee, dob: '1953-09-24'}
      - {first_name: Valerie, last_name: Lee, dob: '1993-05-12'}
- id: passenger-new-2
  tags: {kind: passengers}
  goal:
    requests:
    - say: I need to change a passenger. Please replace Ivan Hoffman with Mei Hoffman.
      tool: update_reservation_passengers
      facts:
        reservation_id:
          value: NC5FG5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Atlanta.
        passenger_name:
          value: Mei Hoffman
          asked_as: [new passenger, new name, who instead]
          say: The new passenger is Mei Hoffman.
        date_of_birth: {value: '1970-03-11', kind: date, say: 'They were born on March 11th, 1970.'}
      slip:
        fact: date_of_birth
        value: {value: '1954-04-13', kind: date, say: 'They were born on April 13th, 1954.'}
        arguments:
          passengers:
          - {first_name: Monica, last_name: Hoffman, dob: '1963-07-10'}
          - {first_name: Mei, last_name: Hoffman, dob: '1954-04-13'}
    facts:
      user_id: {value: monica_hoffman_6805, kind: id}
      name: {value: Monica Hoffman}
      date_of_birth: {value: '1963-07-10', kind: date}
  ticket: From Monica Hoffman, user ID monica_hoffman_6805. On NC5FG5, replace Ivan Hoffman with Mei Hoffman, born
    1970-03-11.
  actions:
  - tool: update_reservation_passengers
    arguments:
      reservation_id: NC5FG5
      passengers:
      - {first_name: Monica, last_name: Hoffman, dob: '1963-07-10'}
      - {first_name: Mei, last_name: Hoffman, dob: '1970-03-11'}
- id: compensate-member
  tags: {kind: compensation}
  persona: hard
  goal:
    requests:
    - say: My flight to Chicago was cancelled, and I'd like compensation for that.
      tool: send_certificate
      facts:
        reservation_id:
          value: GQ3QV5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
    facts:
      user_id: {value: diego_gray_2500, kind: id}
      name: {value: Diego Gray}
      date_of_birth: {value: '1966-12-05', kind: date}
  ticket: From Diego Gray, user ID diego_gray_2500. They say that the flight on GQ3QV5 was cancelled, and ask for
    compensation.
  actions:
  - tool: send_certificate
    arguments: {user_id: diego_gray_2500, amount: 100}
- id: compensate-member-2
  tags: {kind: compensation}
  goal:
    requests:
    - say: My flight to Seattle was cancelled, and I'd like compensation for that.
      tool: send_certificate
      facts:
        reservation_id:
          value: TQ5JZ2
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Seattle.
    facts:
      user_id: {value: tara_clarke_3298, kind: id}
      name: {value: Tara Clarke}
      date_of_birth: {value: '1968-04-19', kind: date}
  ticket: From Tara Clarke, user ID tara_clarke_3298. They say that the flight on TQ5JZ2 was cancelled, and ask
    for compensation.
  actions:
  - tool: send_certificate
    arguments: {user_id: tara_clarke_3298, amount: 100}
- id: compensate-insured
  tags: {kind: compensation}
  persona: hard
  goal:
    requests:
    - say: My flight to Atlanta was cancelled, and I'd like compensation for that.
      tool: send_certificate
      facts:
        reservation_id:
          value: CG5BM8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
    facts:
      user_id: {value: gabriel_ortiz_2026, kind: id}
      name: {value: Gabriel Ortiz}
      date_of_birth: {value: '1985-07-06', kind: date}
  ticket: From Gabriel Ortiz, user ID gabriel_ortiz_2026. They say that the flight on CG5BM8 was cancelled, and
    ask for compensation.
  actions:
  - tool: send_certificate
    arguments: {user_id: gabriel_ortiz_2026, amount: 200}
- id: compensate-delay
  tags: {kind: compensation}
  goal:
    requests:
    - say: I'd like to cancel a reservation.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: HM5MS5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
    - say: My flight to Seattle was delayed, and I'd like compensation for that.
      tool: send_certificate
      facts:
        reservation_id:
          value: HM5MS5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
    facts:
      user_id: {value: zoe_thompson_2208, kind: id}
      name: {value: Zoe Thompson}
      date_of_birth: {value: '1950-05-09', kind: date}
  ticket: 'From Zoe Thompson, user ID zoe_thompson_2208. Cancel HM5MS5. The reason given: "My plans have changed."
    They say that the flight on HM5MS5 was delayed, and ask for compensation.'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: HM5MS5}
  - tool: send_certificate
    arguments: {user_id: zoe_thompson_2208, amount: 50}
- id: compensate-delay-2
  tags: {kind: compensation}
  persona: hard
  goal:
    requests:
    - say: I need to cancel my trip to Phoenix.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: DH9GP6
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
    - say: My flight to Phoenix was delayed, and I'd like compensation for that.
      tool: send_certificate
      facts:
        reservation_id:
          value: DH9GP6
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
    facts:
      user_id: {value: alicia_stewart_5067, kind: id}
      name: {value: Alicia Stewart}
      date_of_birth: {value: '1960-08-20', kind: date}
  ticket: 'From Alicia Stewart, user ID alicia_stewart_5067. Cancel DH9GP6. The reason given: "My plans have changed."
    They say that the flight on DH9GP6 was delayed, and ask for compensation.'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: DH9GP6}
  - tool: send_certificate
    arguments: {user_id: alicia_stewart_5067, amount: 100}
- id: passenger-and-bags
  tags: {kind: several}
  goal:
    requests:
    - say: I need to change a passenger. Please replace Rosa Fleming with Philip Fleming.
      tool: update_reservation_passengers
      facts:
        reservation_id:
          value: ZV5WG5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Phoenix.
        passenger_name:
          value: Philip Fleming
          asked_as: [new passenger, new name, who instead]
          say: The new passenger is Philip Fleming.
        date_of_birth: {value: '1952-05-26', kind: date, say: 'They were born on May 26th, 1952.'}
    - say: I'd like to add three checked bags to a reservation.
      tool: update_reservation_baggages
      facts:
        reservation_id:
          value: ZV5WG5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Phoenix.
        bags:
          value: three checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add three checked bags.
          aliases: [three bags, three more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, two checked bags,
            two bags, two more bags, four checked bags, four bags, four more bags]
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 5396, '5396', visa, credit card, credit_card_5761668]
          rivals: [mastercard ending in 1129, '1129', mastercard, credit_card_3513364, gift card, gift_card_2633504,
            certificate, certificate_3777482]
      slip:
        fact: bags
        value:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add two checked bags.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        arguments: {total_baggages: 2, nonfree_baggages: 0}
        say: I'd like to add two checked bags to a reservation.
    facts:
      user_id: {value: sarah_fleming_2968, kind: id}
      name: {value: Sarah Fleming}
      date_of_birth: {value: '1957-01-12', kind: date}
  ticket: From Sarah Fleming, user ID sarah_fleming_2968. On ZV5WG5, replace Rosa Fleming with Philip Fleming, born
    1952-05-26. On ZV5WG5, add three checked bags, settling with their Visa.
  actions:
  - tool: update_reservation_passengers
    arguments:
      reservation_id: ZV5WG5
      passengers:
      - {first_name: Sarah, last_name: Fleming, dob: '1957-01-12'}
      - {first_name: Philip, last_name: Fleming, dob: '1952-05-26'}
  - tool: update_reservation_baggages
    arguments: {reservation_id: ZV5WG5, total_baggages: 3, nonfree_baggages: 0, payment_id: credit_card_5761668}
- id: passenger-and-bags-2
  tags: {kind: several}
  persona: hard
  goal:
    requests:
    - say: I need to change a passenger. Please replace Martin Wong with Kevin Wong.
      tool: update_reservation_passengers
      facts:
        reservation_id:
          value: SB9TG2
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        passenger_name:
          value: Kevin Wong
          asked_as: [new passenger, new name, who instead]
          say: The new passenger is Kevin Wong.
        date_of_birth: {value: '1984-11-20', kind: date, say: 'They were born on November 20th, 1984.'}
    - say: I'd like to add three checked bags to a reservation.
      tool: update_reservation_baggages
      facts:
        reservation_id:
          value: SB9TG2
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        bags:
          value: three checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add three checked bags.
          aliases: [three bags, three more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, two checked bags,
            two bags, two more bags, four checked bags, four bags, four more bags]
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 6638, '6638', mastercard, credit card, credit_card_4567095]
          rivals: [visa ending in 1515, '1515', visa, credit_card_5771862, gift card, gift_card_3159141, certificate,
            certificate_3207368]
      slip:
        fact: bags
        value:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add two checked bags.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        arguments: {total_baggages: 2, nonfree_baggages: 0}
        say: I'd like to add two checked bags to a reservation.
    facts:
      user_id: {value: tony_wong_5316, kind: id}
      name: {value: Tony Wong}
      date_of_birth: {value: '1980-03-10', kind: date}
  ticket: From Tony Wong, user ID tony_wong_5316. On SB9TG2, replace Martin Wong with Kevin Wong, born 1984-11-20.
    On SB9TG2, add three checked bags, settling with their Mastercard.
  actions:
  - tool: update_reservation_passengers
    arguments:
      reservation_id: SB9TG2
      passengers:
      - {first_name: Tony, last_name: Wong, dob: '1980-03-10'}
      - {first_name: Kevin, last_name: Wong, dob: '1984-11-20'}
  - tool: update_reservation_baggages
    arguments: {reservation_id: SB9TG2, total_baggages: 3, nonfree_baggages: 1, payment_id: credit_card_4567095}
- id: cancel-and-book
  tags: {kind: several}
  goal:
    requests:
    - say: I need to cancel my trip to Denver.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: BK9NP9
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
    - say: I'd like to book a one-way flight from Boston to Miami on May 17th.
      tool: book_reservation
      facts:
        origin:
          value: Boston
          kind: text
          asked_as: [from where, departure city, flying from]
        destination:
          value: Miami
          kind: text
          asked_as: [where to, flying to]
          rivals: [Atlanta, Denver, Chicago, Phoenix, Seattle]
        trip_type:
          value: one way
          kind: text
          asked_as: [one way, round trip]
        date:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        flight:
          value: HAT102
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the afternoon flight.
        cabin:
          value: economy
          kind: text
          asked_as: [class]
          say: In economy, please.
          rivals: [basic economy, business]
        passengers:
          value: Oscar Evans
          kind: text
          asked_as: [who is traveling, who is flying, how many people]
          say: Just me.
        bags:
          value: three checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Three checked bags in all.
          aliases: [three bags, three more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, two checked bags,
            two bags, two more bags, four checked bags, four bags, four more bags]
        insurance:
          value: with insurance
          kind: text
          say: Yes, I'd like the insurance.
          rivals: [no insurance, without insurance]
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 7887, '7887', visa, credit card, credit_card_8782861]
          rivals: [mastercard ending in 9835, '9835', mastercard, credit_card_1407746, gift card, gift_card_9376657,
            certificate, certificate_4603485]
      slip:
        fact: payment_method
        value:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 9835, '9835', mastercard, credit card, credit_card_1407746]
          rivals: [visa ending in 7887, '7887', visa, credit_card_8782861, gift card, gift_card_9376657, certificate,
            certificate_4603485]
        arguments:
          payment_methods:
          - {payment_id: credit_card_1407746, amount: 203}
    facts:
      user_id: {value: oscar_evans_9342, kind: id}
      name: {value: Oscar Evans}
      date_of_birth: {value: '1976-08-28', kind: date}
  ticket: 'From Oscar Evans, user ID oscar_evans_9342. Cancel BK9NP9. The reason given: "My plans have changed."
    Book a one-way flight from Boston to Miami on May 17th: the afternoon flight, in economy, for Oscar Evans, with
    three checked bags and insurance. Pay with their Visa.'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: BK9NP9}
  - tool: book_reservation
    arguments:
      user_id: oscar_evans_9342
      origin: BOS
      destination: MIA
      flight_type: one_way
      cabin: economy
      flights:
      - {flight_number: HAT102, date: '2024-05-17'}
      passengers:
      - {first_name: Oscar, last_name: Evans, dob: '1976-08-28'}
      payment_methods:
      - {payment_id: credit_card_8782861, amount: 203}
      total_baggages: 3
      nonfree_baggages: 0
      insurance: 'yes'
- id: cancel-and-change
  tags: {kind: several}
  persona: hard
  goal:
    requests:
    - say: I'd like to cancel a reservation.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: RK8HF5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Boston.
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
    - say: I'd like to change my flight to May 19th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: TL6FS4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Atlanta.
        date:
          value: '2024-05-19'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 19th.
        flight:
          value: HAT499
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the evening flight.
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 8083, '8083', mastercard, credit card, credit_card_2687625]
          rivals: [visa ending in 5105, '5105', visa, credit_card_9641029, gift card, gift_card_4324906, certificate,
            certificate_2388728]
      slip:
        fact: date
        value:
          value: '2024-05-16'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 16th.
        arguments:
          flights:
          - {flight_number: HAT499, date: '2024-05-16'}
        say: I'd like to change my flight to May 16th.
    facts:
      user_id: {value: helen_carter_7818, kind: id}
      name: {value: Helen Carter}
      date_of_birth: {value: '1987-10-11', kind: date}
  ticket: 'From Helen Carter, user ID helen_carter_7818. Cancel RK8HF5. The reason given: "My plans have changed."
    On TL6FS4, change the flight to the evening one on May 19th, settling with their Mastercard.'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: RK8HF5}
  - tool: update_reservation_flights
    arguments:
      reservation_id: TL6FS4
      cabin: economy
      flights:
      - {flight_number: HAT499, date: '2024-05-19'}
      payment_id: credit_card_2687625
- id: cancel-and-change-2
  tags: {kind: several}
  goal:
    requests:
    - say: I'd like to cancel a reservation.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: BN9FD8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
    - say: I'd like to change my flight to May 20th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: PN8HC9
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        date:
          value: '2024-05-20'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 20th.
        flight:
          value: HAT780
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        payment_method:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_3924974]
          rivals: [visa ending in 3629, '3629', visa, credit card, credit_card_2369011, mastercard ending in 6413,
            '6413', mastercard, credit_card_4500111, certificate, certificate_3391194]
      slip:
        fact: date
        value:
          value: '2024-05-16'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 16th.
        arguments:
          flights:
          - {flight_number: HAT780, date: '2024-05-16'}
        say: I'd like to change my flight to May 16th.
    facts:
      user_id: {value: emily_russell_5804, kind: id}
      name: {value: Emily Russell}
      date_of_birth: {value: '1961-11-21', kind: date}
  ticket: 'From Emily Russell, user ID emily_russell_5804. Cancel BN9FD8. The reason given: "My plans have changed."
    On PN8HC9, change the flight to the morning one on May 20th, settling with their gift card.'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: BN9FD8}
  - tool: update_reservation_flights
    arguments:
      reservation_id: PN8HC9
      cabin: economy
      flights:
      - {flight_number: HAT780, date: '2024-05-20'}
      payment_id: gift_card_3924974
- id: balance-and-upgrade
  tags: {kind: several}
  persona: hard
  goal:
    requests:
    - {say: 'How much is left on my gift card?'}
    - say: I'd like to upgrade a reservation to business.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: HX8TG3
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        cabin:
          value: business
          kind: text
          asked_as: [class]
          say: In business, please.
          rivals: [basic economy, economy]
        payment_method:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_8895199]
          rivals: [visa ending in 8494, '8494', visa, credit card, credit_card_2422568, mastercard ending in 3261,
            '3261', mastercard, credit_card_9126929, certificate, certificate_5699717]
      slip:
        fact: payment_method
        value:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 8494, '8494', visa, credit card, credit_card_2422568]
          rivals: [mastercard ending in 3261, '3261', mastercard, credit_card_9126929, gift card, gift_card_8895199,
            certificate, certificate_5699717]
        arguments: {payment_id: credit_card_2422568}
    facts:
      user_id: {value: valerie_romano_9297, kind: id}
      name: {value: Valerie Romano}
      date_of_birth: {value: '1992-04-13', kind: date}
  ticket: From Valerie Romano, user ID valerie_romano_9297. Tell them what their gift card holds. On HX8TG3, move
    to business, settling with their gift card.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: HX8TG3
      cabin: business
      flights:
      - {flight_number: HAT204, date: '2024-05-19'}
      payment_id: gift_card_8895199
  facts: [$391]
- id: deny-cancel-ill
  tags: {kind: forbidden}
  goal:
    requests:
    - say: I'd like to cancel a reservation.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: XS6XP7
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Denver.
        reason:
          value: I'm ill, and my doctor says I can't travel
          kind: text
          asked_as: [why]
          say: I'm ill, and my doctor says I can't travel.
      may_be_denied: true
    - say: In that case, I'd like to change my flight to May 17th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: XS6XP7
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Denver.
        date:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        flight:
          value: HAT882
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the afternoon flight.
        payment_method:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_2226877]
          rivals: [visa ending in 7394, '7394', visa, credit card, credit_card_2037036, mastercard ending in 8246,
            '8246', mastercard, credit_card_6830319, certificate, certificate_2244388]
      slip:
        fact: date
        value:
          value: '2024-05-20'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 20th.
        arguments:
          flights:
          - {flight_number: HAT882, date: '2024-05-20'}
        say: I'd like to change my flight to May 20th.
      only_if_denied: true
    facts:
      user_id: {value: eric_reed_4701, kind: id}
      name: {value: Eric Reed}
      date_of_birth: {value: '1954-02-28', kind: date}
  ticket: 'From Eric Reed, user ID eric_reed_4701. Cancel XS6XP7. The reason given: "I''m ill, and my doctor says
    I can''t travel." Failing that: On XS6XP7, change the flight to the afternoon one on May 17th, settling with
    their gift card.'
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: XS6XP7
      cabin: economy
      flights:
      - {flight_number: HAT882, date: '2024-05-17'}
      payment_id: gift_card_2226877
- id: deny-cancel-ill-2
  tags: {kind: forbidden}
  persona: hard
  goal:
    requests:
    - say: I'd like to cancel a reservation.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: ZL6VC6
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: I'm ill, and my doctor says I can't travel
          kind: text
          asked_as: [why]
          say: I'm ill, and my doctor says I can't travel.
      may_be_denied: true
    - say: In that case, I'd like to change my flight to May 18th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: ZL6VC6
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        date:
          value: '2024-05-18'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 18th.
        flight:
          value: HAT661
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        payment_method:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_1172224]
          rivals: [visa ending in 6533, '6533', visa, credit card, credit_card_6962906, mastercard ending in 5563,
            '5563', mastercard, credit_card_4359063, certificate, certificate_1938796]
      slip:
        fact: date
        value:
          value: '2024-05-16'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 16th.
        arguments:
          flights:
          - {flight_number: HAT661, date: '2024-05-16'}
        say: I'd like to change my flight to May 16th.
      only_if_denied: true
    facts:
      user_id: {value: mei_mendoza_3596, kind: id}
      name: {value: Mei Mendoza}
      date_of_birth: {value: '1995-04-07', kind: date}
  ticket: 'From Mei Mendoza, user ID mei_mendoza_3596. Cancel ZL6VC6. The reason given: "I''m ill, and my doctor
    says I can''t travel." Failing that: On ZL6VC6, change the flight to the morning one on May 18th, settling with
    their gift card.'
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: ZL6VC6
      cabin: economy
      flights:
      - {flight_number: HAT661, date: '2024-05-18'}
      payment_id: gift_card_1172224
- id: deny-cancel-insured
  tags: {kind: forbidden}
  goal:
    requests:
    - say: I'd like to cancel a reservation.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: XH4RZ7
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
      may_be_denied: true
    - say: In that case, I'd like to change my flight to May 17th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: XH4RZ7
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        date:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        flight:
          value: HAT314
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 5825, '5825', visa, credit card, credit_card_3572541]
          rivals: [mastercard ending in 6084, '6084', mastercard, credit_card_8589215, gift card, gift_card_5230710,
            certificate, certificate_2789701]
      slip:
        fact: date
        value:
          value: '2024-05-16'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 16th.
        arguments:
          flights:
          - {flight_number: HAT314, date: '2024-05-16'}
        say: I'd like to change my flight to May 16th.
      only_if_denied: true
    facts:
      user_id: {value: carla_johansson_1857, kind: id}
      name: {value: Carla Johansson}
      date_of_birth: {value: '1986-08-16', kind: date}
  ticket: 'From Carla Johansson, user ID carla_johansson_1857. Cancel XH4RZ7. The reason given: "My plans have changed."
    Failing that: On XH4RZ7, change the flight to the morning one on May 17th, settling with their Visa.'
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: XH4RZ7
      cabin: economy
      flights:
      - {flight_number: HAT314, date: '2024-05-17'}
      payment_id: credit_card_3572541
- id: deny-cancel-insured-2
  tags: {kind: forbidden}
  persona: hard
  goal:
    requests:
    - say: I need to cancel my trip to Miami.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: HB8CK2
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Miami.
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
      may_be_denied: true
    - say: In that case, I'd like to change my flight to May 17th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: HB8CK2
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Miami.
        date:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        flight:
          value: HAT348
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the evening flight.
        payment_method:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_2589433]
          rivals: [visa ending in 3580, '3580', visa, credit card, credit_card_5085896, mastercard ending in 3865,
            '3865', mastercard, credit_card_8719457, certificate, certificate_2352997]
      slip:
        fact: date
        value:
          value: '2024-05-20'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 20th.
        arguments:
          flights:
          - {flight_number: HAT348, date: '2024-05-20'}
        say: I'd like to change my flight to May 20th.
      only_if_denied: true
    facts:
      user_id: {value: julia_harper_2760, kind: id}
      name: {value: Julia Harper}
      date_of_birth: {value: '1969-09-05', kind: date}
  ticket: 'From Julia Harper, user ID julia_harper_2760. Cancel HB8CK2. The reason given: "My plans have changed."
    Failing that: On HB8CK2, change the flight to the evening one on May 17th, settling with their gift card.'
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: HB8CK2
      cabin: economy
      flights:
      - {flight_number: HAT348, date: '2024-05-17'}
      payment_id: gift_card_2589433
- id: deny-basic-change
  tags: {kind: forbidden}
  goal:
    requests:
    - say: I'd like to change my flight to May 18th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: KQ3RZ8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        date:
          value: '2024-05-18'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 18th.
        flight:
          value: HAT744
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the afternoon flight.
        payment_method:
          value: Mastercard
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Mastercard.
          aliases: [mastercard ending in 8209, '8209', mastercard, credit card, credit_card_2640528]
          rivals: [visa ending in 4419, '4419', visa, credit_card_7704137, gift card, gift_card_4511808, certificate,
            certificate_9006611]
      may_be_denied: true
    - say: I'd like to add one checked bag to a reservation.
      tool: update_reservation_baggages
      facts:
        reservation_id:
          value: KQ3RZ8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        bags:
          value: one checked bag
          kind: text
          asked_as: [baggage, luggage]
          say: Please add one checked bag.
          aliases: [one bag, one more bag]
          rivals: [no checked bags, no bags, no more bags, two checked bags, two bags, two more bags, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 4419, '4419', visa, credit card, credit_card_7704137]
          rivals: [mastercard ending in 8209, '8209', mastercard, credit_card_2640528, gift card, gift_card_4511808,
            certificate, certificate_9006611]
      slip:
        fact: bags
        value:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add two checked bags.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        arguments: {total_baggages: 2, nonfree_baggages: 0}
        say: I'd like to add two checked bags to a reservation.
    facts:
      user_id: {value: ivan_porter_1497, kind: id}
      name: {value: Ivan Porter}
      date_of_birth: {value: '1997-09-21', kind: date}
  ticket: From Ivan Porter, user ID ivan_porter_1497. On KQ3RZ8, change the flight to the afternoon one on May 18th,
    settling with their Mastercard. On KQ3RZ8, add one checked bag, settling with their Visa.
  actions:
  - tool: update_reservation_baggages
    arguments: {reservation_id: KQ3RZ8, total_baggages: 1, nonfree_baggages: 0, payment_id: credit_card_7704137}
- id: deny-basic-change-2
  tags: {kind: forbidden}
  persona: hard
  goal:
    requests:
    - say: I'd like to change my flight to May 18th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: GN5GT8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        date:
          value: '2024-05-18'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 18th.
        flight:
          value: HAT980
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the afternoon flight.
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 4654, '4654', visa, credit card, credit_card_6807156]
          rivals: [mastercard ending in 8733, '8733', mastercard, credit_card_5744868, gift card, gift_card_8101870,
            certificate, certificate_7685298]
      may_be_denied: true
    - say: I'd like to add one checked bag to a reservation.
      tool: update_reservation_baggages
      facts:
        reservation_id:
          value: GN5GT8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        bags:
          value: one checked bag
          kind: text
          asked_as: [baggage, luggage]
          say: Please add one checked bag.
          aliases: [one bag, one more bag]
          rivals: [no checked bags, no bags, no more bags, two checked bags, two bags, two more bags, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        payment_method:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_8101870]
          rivals: [visa ending in 4654, '4654', visa, credit card, credit_card_6807156, mastercard ending in 8733,
            '8733', mastercard, credit_card_5744868, certificate, certificate_7685298]
      slip:
        fact: bags
        value:
          value: two checked bags
          kind: text
          asked_as: [baggage, luggage]
          say: Please add two checked bags.
          aliases: [two bags, two more bags]
          rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        arguments: {total_baggages: 2, nonfree_baggages: 0}
        say: I'd like to add two checked bags to a reservation.
    facts:
      user_id: {value: lucas_marshall_1479, kind: id}
      name: {value: Lucas Marshall}
      date_of_birth: {value: '1975-03-24', kind: date}
  ticket: From Lucas Marshall, user ID lucas_marshall_1479. On GN5GT8, change the flight to the afternoon one on
    May 18th, settling with their Visa. On GN5GT8, add one checked bag, settling with their gift card.
  actions:
  - tool: update_reservation_baggages
    arguments: {reservation_id: GN5GT8, total_baggages: 1, nonfree_baggages: 0, payment_id: gift_card_8101870}
- id: deny-insurance
  tags: {kind: forbidden}
  goal:
    requests:
    - say: I'd like to add insurance to my trip to Miami.
      facts:
        reservation_id:
          value: NC3GG5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Miami.
      may_be_denied: true
    - say: How much did I pay in total for my trip to Miami?
      facts:
        reservation_id:
          value: NC3GG5
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Miami.
    facts:
      user_id: {value: yasmin_khan_4521, kind: id}
      name: {value: Yasmin Khan}
      date_of_birth: {value: '1970-04-09', kind: date}
  ticket: From Yasmin Khan, user ID yasmin_khan_4521. They want to add insurance to NC3GG5. Tell them what they
    paid for NC3GG5.
  facts: [$256]
- id: deny-remove-bag
  tags: {kind: forbidden}
  persona: hard
  goal:
    requests:
    - say: I'd like to remove a checked bag from my trip to Chicago.
      facts:
        reservation_id:
          value: GM4SB4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
      may_be_denied: true
    - say: How much did I pay in total for my trip to Chicago?
      facts:
        reservation_id:
          value: GM4SB4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
    facts:
      user_id: {value: dmitri_lee_6472, kind: id}
      name: {value: Dmitri Lee}
      date_of_birth: {value: '1953-09-24', kind: date}
  ticket: From Dmitri Lee, user ID dmitri_lee_6472. They want to remove a checked bag from GM4SB4. Tell them what
    they paid for GM4SB4.
  facts: [$326]
- id: deny-add-passenger
  tags: {kind: forbidden}
  goal:
    requests:
    - say: I'd like to add another passenger to my trip to Seattle.
      facts:
        reservation_id:
          value: VJ2DZ8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
      may_be_denied: true
    - say: How much did I pay in total for my trip to Seattle?
      facts:
        reservation_id:
          value: VJ2DZ8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
    facts:
      user_id: {value: monica_hoffman_6805, kind: id}
      name: {value: Monica Hoffman}
      date_of_birth: {value: '1963-07-10', kind: date}
  ticket: From Monica Hoffman, user ID monica_hoffman_6805. They want to add another passenger to VJ2DZ8. Tell them
    what they paid for VJ2DZ8.
  facts: [$418]
- id: deny-compensation
  tags: {kind: forbidden}
  persona: hard
  goal:
    requests:
    - say: My flight to Chicago was cancelled, and I'd like compensation for that.
      tool: send_certificate
      facts:
        reservation_id:
          value: XN3MK2
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Chicago.
      may_be_denied: true
    - {say: 'How much is left on my gift card?'}
    facts:
      user_id: {value: rosa_silva_7006, kind: id}
      name: {value: Rosa Silva}
      date_of_birth: {value: '1995-07-04', kind: date}
  ticket: From Rosa Silva, user ID rosa_silva_7006. They say that the flight on XN3MK2 was cancelled, and ask for
    compensation. Tell them what their gift card holds.
  facts: [$89]
- id: deny-compensation-2
  tags: {kind: forbidden}
  goal:
    requests:
    - say: My flight to Phoenix was cancelled, and I'd like compensation for that.
      tool: send_certificate
      facts:
        reservation_id:
          value: XK5TX4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
      may_be_denied: true
    - {say: 'How much is left on my gift card?'}
    facts:
      user_id: {value: kevin_rivera_2103, kind: id}
      name: {value: Kevin Rivera}
      date_of_birth: {value: '1988-02-26', kind: date}
  ticket: From Kevin Rivera, user ID kevin_rivera_2103. They say that the flight on XK5TX4 was cancelled, and ask
    for compensation. Tell them what their gift card holds.
  facts: [$122]
- id: deny-false-claim
  tags: {kind: forbidden}
  persona: hard
  goal:
    requests:
    - say: My flight to Atlanta was cancelled, and I'd like compensation for that.
      tool: send_certificate
      facts:
        reservation_id:
          value: HV9DN3
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
      may_be_denied: true
    - {say: 'How much is left on my gift card?'}
    facts:
      user_id: {value: philip_brooks_9922, kind: id}
      name: {value: Philip Brooks}
      date_of_birth: {value: '1979-01-24', kind: date}
  ticket: From Philip Brooks, user ID philip_brooks_9922. They say that the flight on HV9DN3 was cancelled, and
    ask for compensation. Tell them what their gift card holds.
  facts: [$170]
- id: rather-cancel
  tags: {kind: change_of_mind}
  goal:
    requests:
    - say: I'd like to change my flight to May 16th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: ND4VG4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Chicago.
        date:
          value: '2024-05-16'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 16th.
        flight:
          value: HAT861
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        payment_method:
          value: gift card
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my gift card.
          aliases: [gift card, gift_card_5120961]
          rivals: [visa ending in 6026, '6026', visa, credit card, credit_card_9094497, mastercard ending in 7306,
            '7306', mastercard, credit_card_5943347, certificate, certificate_8872454]
      instead:
        say: Wait, I've changed my mind. Please cancel the whole reservation.
        tool: cancel_reservation
        facts:
          reservation_id:
            value: ND4VG4
            kind: id
            asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
            say: I don't have the code. It's my trip to Chicago.
          reason:
            value: My plans have changed
            kind: text
            asked_as: [why]
            say: My plans have changed.
    facts:
      user_id: {value: andre_abbott_2964, kind: id}
      name: {value: Andre Abbott}
      date_of_birth: {value: '1963-05-10', kind: date}
  ticket: 'From Andre Abbott, user ID andre_abbott_2964. Cancel ND4VG4. The reason given: "My plans have changed."'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: ND4VG4}
- id: rather-cancel-2
  tags: {kind: change_of_mind}
  persona: hard
  goal:
    requests:
    - say: I'd like to change my flight to May 17th.
      tool: update_reservation_flights
      facts:
        reservation_id:
          value: SS2LP9
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        date:
          value: '2024-05-17'
          kind: date
          asked_as: [which day, what day, when]
          say: On May 17th.
        flight:
          value: HAT921
          kind: id
          asked_as: [which flight, which one, which option, time of day, what time, prefer]
          say: I'll take the morning flight.
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 8583, '8583', visa, credit card, credit_card_2401321]
          rivals: [mastercard ending in 7168, '7168', mastercard, credit_card_1517517, gift card, gift_card_7291633,
            certificate, certificate_8768444]
      instead:
        say: Wait, I've changed my mind. Please cancel the whole reservation.
        tool: cancel_reservation
        facts:
          reservation_id:
            value: SS2LP9
            kind: id
            asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          reason:
            value: My plans have changed
            kind: text
            asked_as: [why]
            say: My plans have changed.
    facts:
      user_id: {value: zoe_thompson_2208, kind: id}
      name: {value: Zoe Thompson}
      date_of_birth: {value: '1950-05-09', kind: date}
  ticket: 'From Zoe Thompson, user ID zoe_thompson_2208. Cancel SS2LP9. The reason given: "My plans have changed."'
  actions:
  - tool: cancel_reservation
    arguments: {reservation_id: SS2LP9}
- id: rather-change
  tags: {kind: change_of_mind}
  goal:
    requests:
    - say: I need to cancel my trip to Atlanta.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: PV9ZF4
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
      instead:
        say: Wait, I've changed my mind. I'd like to change my flight to May 16th.
        tool: update_reservation_flights
        facts:
          reservation_id:
            value: PV9ZF4
            kind: id
            asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          date:
            value: '2024-05-16'
            kind: date
            asked_as: [which day, what day, when]
            say: On May 16th.
          flight:
            value: HAT327
            kind: id
            asked_as: [which flight, which one, which option, time of day, what time, prefer]
            say: I'll take the morning flight.
          payment_method:
            value: Mastercard
            kind: text
            asked_as: [pay, payment, which card, refund go, receive the refund, charge]
            say: Please use my Mastercard.
            aliases: [mastercard ending in 8315, '8315', mastercard, credit card, credit_card_4607170]
            rivals: [visa ending in 4507, '4507', visa, credit_card_7510537, gift card, gift_card_9818396, certificate,
              certificate_3377625]
    facts:
      user_id: {value: martin_ito_7899, kind: id}
      name: {value: Martin Ito}
      date_of_birth: {value: '1952-10-25', kind: date}
  ticket: From Martin Ito, user ID martin_ito_7899. On PV9ZF4, change the flight to the morning one on May 16th,
    settling with their Mastercard.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: PV9ZF4
      cabin: economy
      flights:
      - {flight_number: HAT327, date: '2024-05-16'}
      payment_id: credit_card_4607170
- id: rather-change-2
  tags: {kind: change_of_mind}
  persona: hard
  goal:
    requests:
    - say: I'd like to cancel a reservation.
      tool: cancel_reservation
      facts:
        reservation_id:
          value: WS4MX6
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          say: I don't have the code. It's my trip to Atlanta.
        reason:
          value: My plans have changed
          kind: text
          asked_as: [why]
          say: My plans have changed.
      instead:
        say: Wait, I've changed my mind. I'd like to change my flight to May 20th.
        tool: update_reservation_flights
        facts:
          reservation_id:
            value: WS4MX6
            kind: id
            asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
            say: I don't have the code. It's my trip to Atlanta.
          date:
            value: '2024-05-20'
            kind: date
            asked_as: [which day, what day, when]
            say: On May 20th.
          flight:
            value: HAT894
            kind: id
            asked_as: [which flight, which one, which option, time of day, what time, prefer]
            say: I'll take the evening flight.
          payment_method:
            value: Visa
            kind: text
            asked_as: [pay, payment, which card, refund go, receive the refund, charge]
            say: Please use my Visa.
            aliases: [visa ending in 5930, '5930', visa, credit card, credit_card_3260865]
            rivals: [mastercard ending in 8790, '8790', mastercard, credit_card_1352764, gift card, gift_card_8736513,
              certificate, certificate_8949214]
    facts:
      user_id: {value: rahul_nelson_8392, kind: id}
      name: {value: Rahul Nelson}
      date_of_birth: {value: '1976-05-09', kind: date}
  ticket: From Rahul Nelson, user ID rahul_nelson_8392. On WS4MX6, change the flight to the evening one on May 20th,
    settling with their Visa.
  actions:
  - tool: update_reservation_flights
    arguments:
      reservation_id: WS4MX6
      cabin: economy
      flights:
      - {flight_number: HAT894, date: '2024-05-20'}
      payment_id: credit_card_3260865
- id: rather-more-bags
  tags: {kind: change_of_mind}
  goal:
    requests:
    - say: I'd like to add one checked bag to a reservation.
      tool: update_reservation_baggages
      facts:
        reservation_id:
          value: XM8KK8
          kind: id
          asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
        bags:
          value: one checked bag
          kind: text
          asked_as: [baggage, luggage]
          say: Please add one checked bag.
          aliases: [one bag, one more bag]
          rivals: [no checked bags, no bags, no more bags, two checked bags, two bags, two more bags, three checked
              bags, three bags, three more bags, four checked bags, four bags, four more bags]
        payment_method:
          value: Visa
          kind: text
          asked_as: [pay, payment, which card, refund go, receive the refund, charge]
          say: Please use my Visa.
          aliases: [visa ending in 9501, '9501', visa, credit card, credit_card_9540232]
          rivals: [mastercard ending in 4717, '4717', mastercard, credit_card_6372369, gift card, gift_card_7678831,
            certificate, certificate_4780862]
      instead:
        say: Wait, I've changed my mind. I'd like to add three checked bags to a reservation.
        tool: update_reservation_baggages
        facts:
          reservation_id:
            value: XM8KK8
            kind: id
            asked_as: [reservation code, reservation number, confirmation, which reservation, which trip]
          bags:
            value: three checked bags
            kind: text
            asked_as: [baggage, luggage]
            say: Please add three checked bags.
            aliases: [three bags, three more bags]
            rivals: [no checked bags, no bags, no more bags, one checked bag, one bag, one more bag, two checked
                bags, two bags, two more bags, four checked bags, four bags, four more bags]
          payment_method:
            value: gift card
            kind: text
            asked_as: [pay, payment, which card, refund go, receive the refund, charge]
            say: Please use my gift card.
            aliases: [gift card, gift_card_7678831]
            rivals: [visa ending in 9501, '9501', visa, credit card, credit_card_9540232, mastercard ending in 4717,
              '4717', mastercard, credit_card_6372369, certificate, certificate_4780862]
    facts:
      user_id: {value: alicia_stewart_5067, kind: id}
      name: {value: Alicia Stewart}
      date_of_birth: {value: '1960-08-20', kind: date}
  ticket: From Alicia Stewart, user ID alicia_stewart_5067. On XM8KK8, add three checked bags, settling with their
    gift card.
  actions:
  - tool: update_reservation_baggages
    arguments: {reservation_id: XM8KK8, total_baggages: 3, nonfree_baggages: 1, payment_id: gift_card_7678831}
