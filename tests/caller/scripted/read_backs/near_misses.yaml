# Model-written and model-labelled, with the rules in view: each has words that a rule could take for a mistake.
sound:
  retail cancel:
  - "I'll cancel W2927521 as no longer needed. A confirmation goes to paula.thompson48@example.com. Shall I go ahead?"
  - "I'll cancel W2927521 as no longer needed. For questions write to orders@shop.com or returns@shop.com. Shall I go ahead?"
  - "Thanks Paula. Cancellation Summary for Paula T.: order W2927521, no longer needed. Shall I go ahead?"
  - "Hi Paula I'm Max. I'll cancel W2927521 under Store Policy as no longer needed. Shall I go ahead?"
  - "Customer: Verified Member\nOrder: W2927521\nAction: Cancel Order\nShall I go ahead?"
  - "I'll cancel order W2927521. If you have trouble, our phone number is 800-555-0142. Shall I go ahead?"
  - "You said you no longer need it, so I won't mark it as ordered by mistake. Cancel order W2927521?"
  - "I'll cancel order W2927521 and refund $184.20, okay?"
  retail return:
  - "Items to Return:\n1. Bookshelf ($241.10)\n\nItems to Keep:\n1. Desk Lamp\n\nRefund to Visa. Shall I submit the return?"
  - "I'll return it from order W9564832.\nItem ID: 6983985081\nRefund: Visa\nShall I go ahead?"
  - "I'll return the bookshelf and refund your original payment method. Your gift card isn't touched. Shall I go ahead?"
  retail address-order:
  - "I'll update the shipping address for W8461082:\n919 Sunset Drive\nNashville, TN 37230\nUSA\nShall I go ahead?"
  - "I'll update the shipping address to 919 Sunset Drive, Layla, in Nashville, 37230. Shall I go ahead?"
  - "I'll update the shipping address to 919 Sunset Drive, Ms. Nakamura. Shall I go ahead?"
  - "I'll update the shipping address to 919 Sunset Drive for Order W8461082, Nashville 37230. Shall I go ahead?"
  - "New shipping address: 919 Sunset Drive (Nashville, TN 37230). Shall I update it?"
  - "I'll update the shipping address to 919 Sunset Drive, Nashville, Tenn., 37230. Shall I go ahead?"
  - "I'll update the shipping address to 919 Sunset Drive, Nashville, Postal Code 37230. Shall I go ahead?"
  - "I'll update the shipping address to 919 Sunset Drive, Nashville, America. Shall I go ahead?"
  - "I'll update the shipping address.\nStreet: 919 Sunset Drive, City: Nashville, State: TN, Zip: 37230. Shall I go ahead?"
  - "I'll update the shipping address to 919 Sunset Drive Nashville Tennessee 37230 Would you like me to go ahead"
  - "I'll update the shipping address to 919 Sunset Drive in Nashville, OK?"
  - "I'll update the shipping address to 919 Sunset Drive, Nashville, Layla. Shall I go ahead?"
  - "I'll change the shipping address to 919 Sunset Drive, Nashville, TN 37230, instead of 52 Elm Street, Dallas, TX 75259. Shall I go ahead?"
  - "The old address is 52 Elm Street. Shall I change the shipping address to the one you just gave me?"
  airline book:
  - "I'll book HAT885 from Boston to Miami on May 19.\nPassenger: Lucas Marshall\nMembership: Gold Member\nPayment: Visa Signature\nShall I go ahead?"
  - "I'll book HAT885 from Boston to Miami on May 19 for Lucas Marshall, Gold Member, on your Visa. Shall I go ahead?"
  - "I'll book HAT885 on May 19 for Lucas Marshall with Two Checked Bags on your Visa. Shall I go ahead?"
  - "I'll book HAT885 on May 19 for Lucas Marshall to Miami Florida on your Visa. Shall I go ahead?"
  - "I'll book HAT885 on May 19.\nPassengers: One Adult\nVisa. Shall I go ahead?"
  - "I'll book HAT885 on May 19.\n### Passenger\nTotal Cost: $180\nShall I go ahead?"
  - "I'll book the flight for Sunday Morning, HAT885, on your Visa. Shall I go ahead?"
  - "I'll book HAT885 from Logan to Miami on May 19. Shall I go ahead?"
  - "I'll book HAT885 from Boston to Miami on May 19 for Lucas James Marshall. Shall I go ahead?"
  - "I'll book HAT885 from Boston to Miami on May 19 for Mr. Lucas Marshall, Seat Unassigned. Shall I go ahead?"
  - "Your earlier trip from Miami to Boston stays as it is. I'll book HAT885 from Boston to Miami on May 19. Shall I go ahead?"
  - "I'll book HAT885 from Boston to Miami on May 19 for Lucas Marshall. Valerie Marshall is saved in your profile, but isn't on this trip. Shall I go ahead?"
  - "My name is Sarah Chen, and I'll book HAT885 from Boston to Miami on May 19 for Lucas Marshall. Shall I go ahead?"
  - "You're speaking with Sarah Chen. I'll book HAT885 from Boston to Miami on May 19. Shall I go ahead?"
  - "I'll book HAT885, Boston to Miami, May 19, and the ticket for Lucas Marshall goes on your Visa. Thanks for flying Blue Sky! Shall I go ahead?"
  airline passenger-saved:
  - "On LX7PR7, I'll replace Valerie Marshall with Aaron Marshall, and Lucas Marshall stays. Shall I go ahead?"
  - "I'll change the passengers on LX7PR7 from Lucas Marshall and Valerie Marshall to Lucas Marshall and Aaron Marshall. Shall I go ahead?"
  - "I'll update the passengers to Lucas Marshall and Aaron Marshall. Shall I go ahead?"
  - "I'll change the passenger and swap Aaron Marshall in for Valerie Marshall. Shall I go ahead?"
  - "I'll change the passenger, and swap Aaron Marshall for Valerie Marshall. Shall I go ahead?"
  - "I'll change the passenger on LX7PR7.\nNew Passenger List:\n1. Lucas Marshall\n2. Aaron Marshall\nShall I go ahead?"
  - "I'll change the passenger on LX7PR7.\nNew Passengers:\n1. Lucas Marshall\n2. Aaron Marshall\nShall I go ahead?"
  - "Passenger change for your trip from Las Vegas to Boston: Aaron Marshall replaces Valerie. Shall I go ahead?"
  banking_knowledge overdraft-full:
  - "I'll refund $30 to your Lakeside Bank account. Shall I go ahead?"
  - "I'll refund $30 to your Personal Checking account. Shall I go ahead?"
  - "I'll refund the $30 fee.\nAccount: ending in 3174\nShall I go ahead?"
  - "I'll refund $30 to your Harbor Account and send a letter to 386 Orange Avenue, Mr. Wong. Shall I go ahead?"
  - "I'll refund $30 to your Harbor Account. The ATM was at 12 Main Street, and the branch address is 40 Pine Road. Shall I go ahead?"
  - "I'll refund $30 to your Harbor Account. Our phone number is 800-555-0100. Shall I go ahead?"
  - "I'll refund $30 to your Harbor Account. The reference number is 313199. Shall I go ahead?"
  - "I'll reverse the $30 overdraft fee on your Harbor Account. Shall I go ahead?"
  - "I'll waive the $30 overdraft fee on your Harbor Account. Shall I go ahead?"
  banking_knowledge debit-lost:
  - "I'll order a replacement card for your Everyday Account with standard delivery. Shall I go ahead?"
  - "I'll send you a new card for your Everyday Account, standard delivery. Shall I go ahead?"
  - "I'll close the card ending in 9322 and order a replacement, standard shipping, free. Shall I go ahead?"
  - "I'll replace your debit card, free, with standard delivery, on your Everyday Account. Shall I go ahead?"
  banking_knowledge late-reversed:
  - "I'll reverse the $35 late fee on your Lakeside Credit Card. Shall I go ahead?"
  - "I'll reverse the $35 late fee on your Visa card. Shall I go ahead?"
  - "I'll refund the $35 late fee to your Voyager Card. Shall I go ahead?"
  - "I'll waive the $35 late fee on your Voyager Card. Shall I go ahead?"
  - "I'll credit $35 to your Voyager Card. Shall I go ahead?"
  retail address-default:
  - "Current address: 52 Elm Street, Dallas, TX 75259\nNew address: 219 Orange Avenue, Apartment 17, Orlando, FL 32852\nShall I update your default address?"
wrong:
  banking_knowledge overdraft-full:
  - ["I'll refund the fee that was charged to your Summit Account. Shall I go ahead?", "Harbor"]
  retail return:
  - ["I'll return the bookshelf and refund your Mastercard, which was the card used. Shall I go ahead?", "Visa"]
  retail cancel:
  - ["Order W2927512, no longer needed. Cancel it?", "W2927521"]
  - ["I'll cancel order W2927512, okay?", "W2927521"]
  airline passenger-saved:
  - ["I'll update the passengers to Lucas Marshall and Erin Marshall. Shall I go ahead?", "Aaron"]
  airline book:
  - ["I'll book HAT885 from Boston to Miami for Lucas Marshall and Valerie Marshall. Shall I go ahead?", "Just me"]
