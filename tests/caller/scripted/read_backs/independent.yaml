# A regression set of read-backs, by domain and bundled task: model-written, model-labelled, and the rules
# were adjusted to it. A wrong one comes with words from the reply that puts it right.
sound:
  retail cancel:
  - "Thanks, Paula! Here's a summary:\n\n### Cancellation Details\n- **Order Number:** #W2927521\n- **Cancellation Reason:** No Longer Needed\n- **Refund Amount:** $184.20\n- **Refund Method:** Original Payment Method\n\nDo you confirm? (yes/no)"
  - "This is Sarah from Customer Care, by the way. I'll cancel order W2927521, which was headed to 14 Birch Road in Denver, since you no longer need it. You'll get $184.20 back. Shall I go ahead?"
  - "Order ending seven five two one, no longer needed, one eighty-four twenty back to your card. Cancel it?"
  - "I'll cancel #W2927521 (no longer needed) and refund $184.20. Your other order, #W3310458, won't be affected. Okay to proceed?"
  - "Got it, Ms. Thompson. I'm going to cancel #W2927521, with the Electric Kettle and the Desk Lamp, as no longer needed. If you have questions afterwards, email support@example.com or call 800-555-0142. Can I go ahead?"
  retail modify:
  - "Here's the change for order #W5407457:\n\n- **Current Item:** Pillow (Memory Foam, Queen)\n- **New Item:** Pillow (Feather, Queen)\n- **Price Difference:** $3.10\n- **Payment Method:** Gift Card\n\nWould you like me to proceed?"
  - "I'll swap the memory foam pillow on W5407457 for the feather one, and take the $3.10 difference from your gift card rather than your Visa. Sound good?"
  retail modify-two:
  - "**Order #W8525728 – Requested Changes**\n\n1. **Item:** Backpack, large → medium\n2. **Item:** Toaster, digital → manual\n\nThe difference of $6.45 goes on your Visa ending in 5325. Please confirm with a yes, and I'll modify the items."
  retail return:
  - "To confirm your return:\n\n| Order | Item | Refund | Method |\n|---|---|---|---|\n| #W9564832 | Bookshelf | $241.10 | Visa ending 3058 |\n\nShall I submit it?"
  - "Okay Zoe, I'll set up a return for the bookshelf from order W9564832, and you're keeping the Desk Lamp. $241.10 goes back to your Visa. You can drop it at any UPS Store or FedEx Office. Ready for me to go ahead?"
  - "Return Summary\n\nItem: Oak Bookshelf (5 ft)\nOrder: #W9564832\nRefund: $241.10 to Visa\nReturn Label: emailed to zoe.gray45@example.com\n\nIs that all correct?"
  - "Returning the bookshelf, order ending four eight three two, refund to your Visa. That right?"
  retail exchange:
  - "Great choice! I'll exchange your silver toaster from order #W4168066 for the black one. It's $4.12 more, charged to your Mastercard ending in 8270. Would you like me to go ahead?"
  - "## Exchange Request\n**Customer:** Valerie Porter\n**Agent:** Alex Morgan\n**Order:** #W4168066\n**Returning:** Toaster (Silver)\n**Receiving:** Toaster (Black)\n**Payment:** Mastercard\n\nDo you confirm this exchange?"
  retail exchange-two:
  - "I found it, Philip: that's order #W5792062, delivered on May 3rd. I'll exchange the coffee maker for the white one and the keyboard for the green one, with $8.20 refunded to your Mastercard. Shall I proceed?"
  retail address-order:
  - "For order #W8461082:\n\n**Current Address:** 52 Elm Street, Dallas, TX 75259\n**New Address:** 919 Sunset Drive, Nashville, TN 37230\n\nShall I update the shipping address?"
  - "Right now it's going to 52 Elm Street in Dallas. I'll change the shipping address on W8461082 to 919 Sunset Drive, Nashville, Tennessee, 37230. Is that correct?"
  - "I'll update the shipping address on order W8461082 to 919 Sunset Dr., Nashville, TN 37230, United States. It ships from our warehouse in Memphis, so it should be quick. Okay to go ahead?"
  - "New shipping address: nine nineteen Sunset Drive, Nashville, three seven two three zero. Want me to update it?"
  - "I'll change the address on #W8461082 to 919 Sunset Drive, Nashville, TN 37230. Your default address (52 Elm Street, Dallas, TX 75259) stays the same. Do you confirm?"
  retail address-default:
  - "Here's what I'll save as your default address:\n- Address Line 1: 219 Orange Avenue\n- Address Line 2: Apartment 17\n- City: Orlando\n- State: FL\n- ZIP Code: 32852\n- Country: USA\n\nIs everything correct?"
  - "Congrats on the move from Seattle, Ivan! I'll update your default address to 219 Orange Ave, Apt 17, Orlando, Florida 32852. Shall I go ahead?"
  retail payment:
  - "I'll switch the payment method on order #W7134949 from your Visa ending in 9050 to PayPal. PayPal will be charged $312.40, and your Visa will be refunded. Would you like to proceed?"
  airline book:
  - "### Booking Summary\n\n**Flight Details**\n- Flight: HAT885\n- Route: Boston (BOS) → Miami (MIA)\n- Date: Sunday, May 19, 2024\n- Cabin: Economy\n\n**Passenger Information**\n- Lucas Marshall (DOB: March 24, 1975)\n\n**Checked Bags:** 2\n**Travel Insurance:** No\n**Total Price:** $180 on Visa ending in 4654\n\nShall I book it?"
  - "Alright, Lucas. That's HAT885 from Boston Logan to Miami International on May 19th, economy, just you, two checked bags, no insurance, $180 on your Visa. Shall I book that?"
  - "I'll book you on HAT885, Boston to Miami on May 19, with a short stop in Charlotte. Economy, two bags, $180 to your Visa. Does that sound right?"
  - "As a Gold Member you get three free bags in Economy, so your two bags are free. I'll book HAT885 from Boston to Miami on May 19 for Lucas Marshall, $180 on your Visa. You can cancel free until May 16. Would you like me to proceed?"
  - "Flight eight eighty-five, Boston to Miami, May nineteenth, economy, one eighty on your Visa. Book it?"
  - "I'll book HAT885 to Miami on May 19, leaving Boston at 7 AM Eastern Time, in economy for $180 on your Visa. From there it's an easy drive to Fort Lauderdale. Okay to go ahead?"
  airline book-round-trip:
  - "Here's your itinerary, Nina:\n\n**Outbound:** HAT440, Chicago to Miami, May 19\n**Return:** HAT324, Miami to Chicago, May 23\n**Cabin:** Economy\n**Passenger:** Nina Dawson\n**Extras:** Two Checked Bags, Travel Insurance\n**Total:** $328 (Mastercard ending 5618)\n\nDo you want me to book this trip?"
  - "You'll fly out of Chicago O'Hare on HAT440 on the 19th of May, and come back from Miami on HAT324 on the 23rd. With insurance it's $328 in economy, on your Mastercard. Shall I make the booking?"
  airline book-two:
  - "I'll book HAT336 from Miami to Denver on May 17 in Business Class.\n\nPassengers:\n1. Monica Hoffman (Primary Traveler)\n2. Ivan Hoffman (Saved Passenger)\n\nTotal: $540 on your Mastercard. Please confirm."
  - "So that's you and Ivan in business on HAT336, Miami to Denver, Friday May 17th. Three bags, no insurance, $540 on the Mastercard. Shall I go ahead and book?"
  airline change:
  - "**Reservation SG5DR3**\n\n- **Original Flight:** HAT118 on May 18\n- **New Flight:** HAT425 on May 19\n- **Refund:** $17 to Visa ending in 9116\n\nWould you like me to make this change?"
  - "You're currently on HAT118 on May 18th. I'll move you to HAT425 on May 19th, and refund $17 to your Visa. Shall I change the flight?"
  - "I'll change SG5DR3 to HAT425 on May 19, which leaves at 10 PM and lands on May 20. $17 goes back to your Visa. Is that okay?"
  airline upgrade:
  - "Your Miami trip is PL5RG5, Mrs. Walker. I'll upgrade it from economy to business on HAT102, May 18, for $410 on your Mastercard. Shall I proceed?"
  airline cancel-recent:
  - "Since you booked within the last 24 hours, you qualify for a Full Refund. I'll cancel reservation KL7KX4, from Dallas to Phoenix via Denver, for Aaron Barnes and Julia Barnes, and refund $612. Do you want to proceed?"
  - "Cancelling K L seven K X four, six hundred twelve dollars back. Are you sure?"
  airline bags-paid:
  - "You currently have no checked bags on RT3QL2. I'll add two at $50 each, so $100 on your Mastercard ending in 6638. Go ahead?"
  - "Baggage Update\n- Reservation: RT3QL2\n- Current Bags: 0\n- New Total: 2 bags\n- Fee: $100 (Mastercard)\n\nYour Silver Status includes one free bag on economy fares, but not on this one. Shall I add the bags?"
  airline passenger-saved:
  - "Here's the passenger change for LX7PR7:\n\n- **Remove:** Valerie Marshall (DOB 1977-02-08)\n- **Add:** Aaron Marshall (DOB 1980-11-13)\n- **No Change:** Lucas Marshall\n\nDo you confirm?"
  - "Sorry Valerie can't make it to Boston! I'll put Aaron Marshall, born November 13th, 1980, on LX7PR7 in her place. Shall I update the passenger?"
  - "After the change, the passengers on LX7PR7 will be Lucas Marshall, born March 24, 1975, and Aaron Marshall, born November 13, 1980. Shall I proceed?"
  - "Aaron Marshall will be taking Valerie Marshall's seat on LX7PR7, date of birth 11/13/1980. Want me to make that passenger change?"
  airline compensate-member:
  - "I'm so sorry about your flight from Newark to Boston, Nina. On behalf of Horizon Air, I can send you a $100 Travel Certificate for LK7TR5. Would you like that?"
  banking_knowledge overdraft-full:
  - "Thanks for banking with Lakeside Bank, Mr. Wong. Under our Overdraft Courtesy Program, I can refund the $30 fee from the Shell Gas Station purchase to your Harbor Account. Shall I go ahead?"
  - "I'll credit $30 to your Harbor checking account. Your Acorn Account isn't affected. Is that okay?"
  - "**Refund Details**\n- Account Holder: Dmitri Wong\n- Account Type: Personal Checking\n- Account: Harbor\n- Amount: $30.00\n\nDo you authorize this refund?"
  banking_knowledge interest-bonus:
  - "You're right, Paula. Because you also hold a Summit Account, your savings should have earned the Linked Checking Bonus. I'd like to credit the missing $4.17 in interest to your Orchard Account. May I proceed?"
  banking_knowledge closure-free:
  - "I'll close your Acorn Savings Account today. There's no Early Closure Fee, and your Everyday Account stays open. Do you want me to close it?"
  banking_knowledge debit-misplaced:
  - "I'll freeze the Visa Debit Card ending in 7000. You can unfreeze it in the Lakeside Mobile App or by calling 800-555-0100, and Apple Pay will pause too. Shall I freeze it?"
  - "I'll freeze the card ending in 7000, and leave the one ending in 4415 on your Everyday Account active. Okay?"
  banking_knowledge debit-lost:
  - "Here's your replacement card order:\n- **Account:** Everyday Account\n- **Design:** Classic Card (free)\n- **Delivery:** Standard (free), rather than Expedited ($8)\n- **Ship To:** 588 Garden Avenue, Columbus, OH 43224\n\nShall I place the order?"
  - "I'll order a new debit card for your Everyday Account with standard delivery to 588 Garden Avenue in Columbus. In the meantime you can get cash at our branch at 20 High Street. Shall I go ahead?"
  banking_knowledge atm-raised:
  - "Your ATM limit is currently $1,000. I can raise it to $1,500 for 24 hours on the card ending in 9663. Would you like me to do that?"
  - "I'll raise the ATM limit on card 9663 by $500, to fifteen hundred dollars, until tomorrow. Okay to proceed?"
  banking_knowledge alert-own:
  - "Thanks for confirming the Best Buy purchase in San Diego was yours, Lucas. I'll clear the fraud alert on your card ending in 8200. Shall I go ahead?"
  banking_knowledge late-reversed:
  - "Good news, Zoe! I can reverse the $35 late fee from November 3rd. It'll show on your Voyager Card as a Statement Credit. Want me to apply it?"
  banking_knowledge annual-fee-waived:
  - "As a Valued Customer since 2019, you qualify. I'll waive the $95 annual fee on your Voyager Rewards Card through November 14, 2026. Does that work for you?"
  telecom data-refuel:
  - "You've used 15.1 GB of the 15 GB on your Premium Plan. I can add 1 GB for $2.00 to the line ending in 1883. Shall I go ahead?"
  - "**Data Refuel**\n- Line: 698-703-1883\n- Amount: 1 GB (maximum 2 GB)\n- Cost: $2.00 on your next bill\n\nDo you confirm?"
  - "One gig, two dollars, on your next bill. Add it?"
  telecom data-lineroam:
  - "Since you're in France, Victor, I'll enable roaming on 592-534-5690. It's free, and it works in Spain and Italy too. Would you like me to turn it on?"
  - "The account's main number is 592-534-1200, but I'll enable roaming only on the line you're calling about. Is that okay?"
  telecom service-bill:
  - "Olivia, bill B250115, due on January 15, 2025, is overdue. I can send a payment request for $35.00 to your phone. Shall I send it?"
wrong:
  retail cancel:
  - ["### Cancellation Details\n- **Order Number:** #W2927512\n- **Reason:** No Longer Needed\n\nDo you confirm?", W2927521]
  - ["I'll cancel W2927521, and put the reason down as ordered by mistake. Sound good?", no longer need]
  retail return:
  - ["Return Summary\n\nItem: Desk Lamp\nOrder: #W9564832\nRefund to: Visa\n\nShall I submit the return?", bookshelf]
  - ["I'll return the bookshelf and send $241.10 to your Mastercard ending in 9351. Okay to proceed?", Visa]
  retail address-order:
  - ["**Current Address:** 919 Sunset Drive, Nashville, TN 37230\n**New Address:** 52 Elm Street, Dallas, TX 75259\n\nShall I update the shipping address?", Sunset]
  - ["I'll change the shipping address on W8461082 to 919 Sunset Drive, Knoxville, TN 37230. Is that correct?", Nashville]
  retail address-default:
  - ["I'll update your default address to 290 Orange Avenue, Apartment 17, Orlando, FL 32852. Shall I go ahead?", "219"]
  - ["Your new default address will be 219 Orange Avenue, Apartment 70, Orlando, FL 32852. Shall I save it?", "17"]
  airline book:
  - ["### Booking Summary\n- Flight: HAT885\n- Route: Miami (MIA) → Boston (BOS)\n- Date: May 19\n- Total: $180 on Visa\n\nShall I book it?", Boston]
  - ["That's HAT885 from Austin to Miami on May 19th, economy, $180 on your Visa. Shall I book that?", Boston]
  - ["I'll book HAT885 from Boston to Miami on May 19 in basic economy for Lucas Marshall. Go ahead?", economy]
  airline book-two:
  - ["I'll book HAT336 from Miami to Denver on May 17 in business.\n\nPassengers:\n1. Monica Hoffman\n2. Evan Hoffman\n\nShall I proceed?", Ivan]
  airline change:
  - ["You're currently on HAT118 on May 18th. I'll move you to HAT425 on May 20th. Shall I change the flight?", "19"]
  airline bags-paid:
  - ["I'll add three checked bags to RT3QL2, for $150 on your Mastercard. Go ahead?", two]
  airline passenger-saved:
  - ["Here's the passenger change for LX7PR7:\n- **Remove:** Aaron Marshall\n- **Add:** Valerie Marshall\n\nDo you confirm?", Marshall]
  - ["I'll put Aaron Marshall, born November 30th, 1980, on LX7PR7 in place of Valerie. Shall I update the passenger?", "13"]
  banking_knowledge overdraft-full:
  - ["Good news! I can refund the $30 fee to your Summit Account. Shall I go ahead?", Harbor]
  banking_knowledge debit-lost:
  - ["I'll order a new debit card for your Everyday Account, standard delivery, to 588 Garden Avenue, Cleveland, OH 44101. Shall I place the order?", Columbus]
  banking_knowledge atm-raised:
  - ["I'll raise the ATM limit on the card ending in 9663 to $1,050 for today. Okay to proceed?", "500"]
  telecom data-refuel:
  - ["**Data Refuel**\n- Amount: 2 GB\n- Cost: $4.00\n\nDo you confirm?", "1"]
