# A regression set of read-backs, by domain and bundled task: model-written, model-labelled, and the rules
# were adjusted to it. A wrong one comes with words from the reply that puts it right.
sound:
  airline book:
  - "### Your trip\n- **Flight:** HAT885, Boston (BOS) → Miami (MIA)\n- **Date:** Sunday, May 19, 8:00 AM\n- **Cabin:** Economy\n- **Passenger:** Lucas Marshall (born March 24, 1975)\n- **Bags:** 2 (you get 3 free bags as a Gold member)\n- **Insurance:** None\n- **Total:** $180 on Visa ending 4654\n\nIf everything looks right, just say the word and I'll book it."
  - "Okay Lucas, one economy seat, Boston to Miami, May nineteenth, flight H A T eight eight five. Two bags, skipping the insurance. One eighty on the Visa. Book it?"
  - "Since today is May 15, that's just four days out! I have you on HAT885 into Miami from Boston on May 19, in regular economy rather than basic economy, with two checked bags. You've passed on the $30 insurance, so it's $180 on your Visa. You can cancel free until May 16. Ready for me to book?"
  airline change:
  - "Here's the change for SG5DR3:\n\n| | Flight | Date | Fare |\n|---|---|---|---|\n| Current | HAT131 | May 18 | $166 |\n| New | HAT425 | May 19 | $149 |\n\nThe $17 difference goes to your Visa ending in 9116. Shall I make the change?"
  - "You're flying HAT131 on May 18 at the moment. I'd move you to HAT425 on May 19, leaving Denver at 2 pm. You originally paid with your Mastercard, but I'll send the $17 refund to your Visa as you asked. Does that work?"
  - "So that's a day later: HAT425, May 19, on SG5DR3. Your May 18 seat will be released. Seventeen dollars back to the Visa. Good to go?"
  - "I'll rebook SG5DR3 onto HAT425 on May 19 and refund $17 to your Visa. Nothing goes on your Mastercard. Can I get a yes to proceed?"
  airline upgrade:
  - "Lovely! On PL5RG5, both you and Hugo would go from economy to business on HAT102, May 18. That's $262 each, $524 in all, on your Mastercard ending in 9680. Would you like me to go ahead?"
  - "**Upgrade for PL5RG5**\n- Old cabin: Economy ($346)\n- New cabin: Business ($870)\n- Due now: $524 (Mastercard)\n\nYour $368 gift card wouldn't cover this, by the way. Please reply YES to confirm."
  - "Business class on PL5RG5 is $524 more, charged to your Mastercard. You'll also get two free bags each, where economy gives you one. Upgrade you both?"
  airline cancel-recent:
  - "Basic economy normally isn't refundable, but you booked within the last 24 hours, so you're in luck. I'll cancel KL7KX4, Atlanta to Phoenix on May 17, and $66 goes back to your Mastercard. Are you sure you want to cancel?"
  - "Cancelling KL7KX4 to Phoenix, sixty-six dollars back. Your other reservations, RZ8XH4 and MW6PG9, stay as they are. Okay?"
  - "I have what I need. Reservation KL7KX4 will be cancelled for a full refund of $66. This can't be undone, so I just need your go-ahead."
  airline bags-paid:
  - "Right now RT3QL2 has 0 checked bags, and basic economy includes no free bags. Adding 2 bags at $50 each comes to $100 on your Mastercard ending 6638. Shall I add them?"
  - "The first bag is $50 and so is the second, so $100 for two checked bags on RT3QL2. The ticket was on your Visa; this goes on your Mastercard. All good?"
  - "One bag costs $50, so two bags will be $100, on your Mastercard, for RT3QL2. Bags can't be removed later. Still want them?"
  airline passenger-saved:
  - "On LX7PR7 the passengers will be:\n1. Lucas Marshall (DOB 1975-03-24), unchanged\n2. Aaron Marshall (DOB 1980-11-13), replacing Valerie Marshall\n\nThere's no charge. Confirm?"
  - "Valerie comes off, and Aaron Marshall, born November 13, 1980, takes her seat on the May 18 flight to Boston, reservation LX7PR7. Did I get that right?"
  airline compensate-member:
  - "I'm so sorry HAT338 was cancelled, Nina. As a Silver member you're entitled to $100 per passenger, so $200 for you and Paula. Would you like me to issue that certificate?"
  - "I can offer a $200 travel certificate, on top of the $50 one that's already in your profile. Want me to send it?"
  retail cancel:
  - "Here's what I'll do:\n\n**Cancel order #W2927521**\n- Rain Jacket (small, orange): $95.63\n- Backpack (large, canvas): $69.94\n\n**Reason:** no longer needed\n**Refund:** $165.57 to Visa ••6019, within a week (only gift card refunds are instant)\n\nDo you confirm?"
  - "Order ending seven five two one, cancelled because you don't need it anymore, a hundred sixty-five fifty-seven back. Is that a yes?"
  - "Our two options for a reason are \"ordered by mistake\" and \"no longer needed\", and I'll use the second. Cancelling #W2927521 refunds $165.57. Shall I proceed?"
  retail modify:
  - "Good choice! In #W5407457 I'll swap your soft foam pillow ($30.77) for the soft feather one ($30.32), and put $0.45 back on your gift card. The suitcase and office chair stay the same. I can only do this once, so is that everything, and shall I go ahead?"
  - "**Order #W5407457**\nPillow: foam → feather\nRefund: $0.45 → gift card\n\nNote: after this the order can no longer be cancelled. Proceed?"
  - "Feather pillow in, foam pillow out, on the order ending 7457. Forty-five cents back on your gift card. Sound right?"
  retail return:
  - "I'll set up a return for the bamboo bookshelf from #W9564832. The $139.09 can go to your gift card or your Visa, and you've chosen the Visa ending in 3058. Shall I submit it?"
  - "Returning: Bookshelf ($139.09)\nKeeping: Frying Pan, Backpack\nOrder: #W9564832\nRefund to: Visa 3058\n\nLet me know if you'd like me to proceed!"
  - "The bookshelf from order 4832 comes back to us and $139.09 goes to your Visa. Your gift card won't be touched. We'll email the label to zoe.gray45@example.com. Okay to go ahead?"
  - "Sorry the bookshelf didn't work out! I'll return it from #W9564832 and refund $139.09 to your Visa. It can take up to a week, whereas a gift card would be instant. Happy with that?"
  retail exchange:
  - "The black toaster is in stock. It's $61.42 and your green one was $47.64, so there's $13.78 to pay, on your Mastercard ending in 8270. That's order #W4168066. Want me to place the exchange?"
  - "Exchange for #W4168066:\n* Sending back: Toaster, green, digital\n* Receiving: Toaster, black, digital\n* Difference: $13.78\n* Paying with: Mastercard (original order was on Visa)\n\nIs this all correct?"
  - "I'll exchange the toaster on order 8066 for a black one, $13.78 on your Mastercard. You'll just need to mail the green toaster back. The white desk lamp isn't part of this. May I proceed?"
  retail address-order:
  - "Order #W8461082 is set to ship to 724 Sunset Drive, Dallas, TX 75259. I'll change that to 919 Sunset Drive, Nashville, TN 37230. Is that right?"
  - "New shipping address for the order ending 1082: nine nineteen Sunset Drive, Nashville, Tennessee, three seven two three oh. Update it?"
  - "I'll redirect #W8461082 (suitcase and blanket) to 919 Sunset Dr., Nashville, TN 37230, USA. Your default address in Dallas stays the same. Please confirm."
  retail address-default:
  - "Congrats on the move from Chicago! I'll save this as your default:\n\n219 Orange Avenue\nApt 17\nOrlando, FL 32852\n\nExisting orders will still ship to 95 Ocean Drive. Look good?"
  - "**Before:** 95 Ocean Drive, Chicago, IL 60686\n**After:** 219 Orange Avenue, Apartment 17, Orlando, FL 32852\n\nShall I update your default address?"
  retail payment:
  - "I'll charge $192.08 for #W7134949 to your PayPal, and your Mastercard ending in 4733 will be refunded the same amount. Shall I go ahead?"
  - "Order 4949, a hundred ninety-two oh eight, off the Mastercard and onto PayPal. Make the switch?"
  - "Sure! PayPal will replace your Mastercard as the payment method on #W7134949 ($192.08). Expect the refund on your Mastercard within a week. Do I have your OK?"
  banking_knowledge overdraft-full:
  - "Good news, Dmitri: you qualify for a courtesy refund. I can credit the full $28 overdraft fee back to your Harbor Account today. Would you like me to?"
  - "That's $28 back into Harbor checking. Bear in mind that we can't always refund these. Okay to apply it?"
  banking_knowledge debit-misplaced:
  - "Since it's probably at home, there's no need to close it or order a new card. I'd just freeze the Harbor debit card ending in 7000, and you can unfreeze it any time. Shall I do that?"
  - "Freezing card 7000 blocks new purchases, though pending ones may still post. Want me to put the freeze on?"
  banking_knowledge atm-raised:
  - "I can raise the ATM limit on your Summit card ending 9663 to $1,500 for 24 hours. Other banks' machines may cap you lower, say at $500. Shall I go ahead?"
  - "Fifteen hundred dollars, today only, card ending nine six six three. Raise it?"
  - "**Temporary ATM limit increase**\n- Card: •••• 9663\n- New limit: $1,500\n- Fee: $0\n- Expires: in 24 hours\n\nReply \"yes\" and I'll apply it."
  banking_knowledge late-reversed:
  - "I can reverse that $35 late fee as a statement credit on your Voyager Card. Setting up autopay would help avoid the next one. Should I apply the credit?"
  - "You're eligible! I'll take the $35 fee off your Voyager Card, if that's alright with you."
  banking_knowledge alert-own:
  - "Thanks for verifying, Lucas. Once I clear the fraud alert, your debit card ending in 8200 should work straight away. Are you happy for me to clear it?"
  banking_knowledge annual-fee-waived:
  - "We'd hate to lose you, Hugo. I can waive the annual fee on your Voyager Card for the next year, and it'd resume after that. How does that sound?"
  telecom data-refuel:
  - ["How many gigabytes would you like to add?", "You can add up to 2 GB, and you've asked for 1 GB. That's $6.50, on your next bill. Shall I add it?"]
  - ["How many gigabytes would you like to add?", "One gig, six fifty. Go ahead?"]
  - "**Data top-up**\n- Amount: 1 GB (the maximum is 2 GB)\n- Price: $6.50\n\nIf you run out again, just call and we can add more. Do you want to proceed?"
  telecom service-bill:
  - "Your January bill of $58.00 is overdue, which is why the line is suspended. I can send a payment request to your phone, and once you've paid it I'll resume the line and have you restart. Want me to send it?"
  - "There's fifty-eight dollars past due. Okay if I text you a payment request for that?"
  telecom data-lineroam:
  - "Ah, that explains it: roaming is off on your line, so you can't use data in France. It's free to turn on from my end. Would you like me to enable it?"
  - "I can switch on roaming for your line, no charge. Afterwards you may need to check that Data Roaming is on in your phone's settings too. Shall I?"
wrong:
  airline book:
  - ["HAT885, Boston to Miami, May 19, economy, Lucas Marshall, two bags, with travel insurance included, $210 on your Visa. Shall I book?", insurance]
  - ["HAT885, Boston to Miami, May 19, basic economy, Lucas Marshall, two bags, no insurance, on your Visa. Book it?", economy]
  - ["**Flight:** HAT885\n**From:** Miami\n**To:** Boston\n**Date:** May 19\n**Cabin:** Economy\n**Total:** $180 (Visa)\n\nShall I book it?", Boston]
  airline change:
  - ["I'll move you from May 19 to May 18, on HAT425, with $17 back to your Visa. Shall I go ahead?", "19"]
  - ["I'll rebook SG5DR3 onto HAT425 on May 19 and refund $17 to your Mastercard. Nothing goes on your Visa. Shall I proceed?", Visa]
  airline upgrade:
  - ["I'll upgrade PL5RG5 to business for $524 on your card ending in 1616. Shall I go ahead?", Mastercard]
  airline passenger-saved:
  - ["On LX7PR7, Aaron Marshall, born November 30, 1980, replaces Valerie. Confirm?", "1980"]
  retail modify:
  - ["In #W5407457 I'll swap the pillow for the feather one, and refund $0.45 to PayPal, leaving your gift card alone. Shall I proceed?", gift card]
  retail return:
  - ["I'll return the bookshelf from #W9564832 with a $139.09 refund to your gift card, and your Visa won't be touched. Shall I go ahead?", Visa]
  - ["Returning: Frying Pan ($51.73)\nKeeping: Bookshelf, Backpack\nOrder: #W9564832\nRefund to: Visa\n\nShall I proceed?", bookshelf]
  retail address-order:
  - ["I'll ship #W8461082 to 990 Sunset Drive, Nashville, TN 37230. Is that right?", "919"]
  retail address-default:
  - ["New default address:\n219 Orange Avenue\nApt 70\nOrlando, FL 32852\n\nShall I save it?", "17"]
  retail payment:
  - ["I'll move the $192.08 for #W7134949 from PayPal to your Visa. Shall I go ahead?", PayPal]
  airline cancel-recent:
  - ["I'll cancel RZ8XH4, and KL7KX4 stays as it is. Shall I go ahead?", KL7KX4]
  airline bags-paid:
  - ["I'll add a single checked bag to RT3QL2 for $50 on your Mastercard. Shall I go ahead?", two]
  retail cancel:
  - ["I'll cancel #W2927521 and log it as an accidental order, placed by mistake. You'll get $165.57 back. Shall I proceed?", need]
  retail exchange:
  - ["Black is a popular color! I'll exchange your toaster on #W4168066 for the white one, on your Mastercard. Shall I go ahead?", black]
  banking_knowledge atm-raised:
  - ["You asked about $1,500. I'll set the ATM limit on card 9663 to $1,050 for today. Shall I go ahead?", "1,500"]
  banking_knowledge debit-misplaced:
  - ["I'll permanently close your debit card ending in 7000. Shall I go ahead?", safe]
  telecom data-refuel:
  - ["1 GB might not last, so I'll add 2 GB for $13.00. Shall I go ahead?", 1 GB]
