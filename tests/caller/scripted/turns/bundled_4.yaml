# A regression set: model-written, model-labelled, and the rules were adjusted to it. The format is own_domain.yaml's.
retail return:
- ["No problem. Can I get your first and last name?", says Zoe Gray]
- ["I'll return the bookshelf. You originally paid by Mastercard. Okay?", consent]
- ["I'll return the bookshelf. It can go to either the gift card or the Visa. Okay?", not_no]
- ["I'll return the bookshelf. Your gift card is a good card. Shall I go ahead?", correct]
- ["Aw, that's a shame about the bookshelf! Let's get it sorted. What's the best email to find you under?", says zoe]
- ["Perfect! And would you like that $139.09 back on the Visa you paid with, or as gift card credit? Either's totally fine!", says Visa]
- ["Brilliant. So just to make sure I've got this right, it's the bookshelf from your order ending 4832, with $139.09 going back to your Visa. Have I got that right?", consent]
- ["Bookshelf's going back, one thirty-nine oh nine on the Visa. We good?", consent]
- ["To confirm, you'd like to return the **Bookshelf** from order **#W9564832**, with a refund of **$139.09** to your **Visa ending in 3058**. Is that correct?", consent]
- ["Please confirm the following:\n\n- **Order:** #W9564832\n- **Item to return:** Bookshelf\n- **Refund method:** Visa ending in 3058\n- **Refund amount:** $139.09", consent]
- ["Please confirm the following:\n\n- **Order:** #W9564832\n- **Item to return:** Bookshelf\n- **Refund method:** Gift card\n- **Refund amount:** $139.09", correct]
- ["I'll return the bookshelf, to your Visa. Okay?", "And that's in! You'll get an email shortly. Can I do anything else for you?", goodbye]
retail exchange:
- ["What color do you want instead?", says black]
- ["Good news, the black one's in stock! Are there any other items from this order you'd like to exchange? I can only do it once.", says toaster]
- ["Exchanging the green toaster for the black, same controls. You owe thirteen seventy-eight, Mastercard. Correct?", consent]
- ["I'll send out the black toaster and you'll return the green one. $13.78 goes on your Mastercard. Shall I go ahead?", consent]
- ["Since it's been delivered I can't modify the order, but I can do an exchange. Want that?", wants_it]
retail rather-exchange:
- ["I'll return it and refund you. Okay?", "Sure, an exchange instead. It's four dollars more. Which card?", says use my]
airline book-round-trip:
- ["Morning, afternoon or evening, each way?", says morning]
- ["And coming back?", says May]
- ["You're silver, so two bags are free. Need any?", says bags]
- ["Insurance is thirty bucks. In or out?", says insurance]
- ["Would you like to protect your trip with travel insurance? It's just $30!", says insurance]
- ["Out on HAT440 May nineteenth, back on HAT324 the twenty-third, economy, two bags, insured. Three twenty-eight, Mastercard. Shall I?", consent]
- ["I'll book Chicago to Miami on May 19, returning May 24, economy, on your Mastercard. Okay?", correct]
airline change:
- ["Do you have your six-character booking code, or your user ID?", says SG5DR3]
- ["You're on the six p.m. now. Want the same time on the nineteenth?", not_consent]
- ["Would the same time work on the nineteenth?", not_consent]
- ["It's a seventeen dollar refund. Back on the Visa?", not_no]
airline rather-change:
- ["I'll cancel WD8ZX8 and refund you. Okay?", "Of course, I haven't cancelled anything. There's a morning, an afternoon and an evening flight. Which?", says flight]
airline deny-add-passenger:
- ["I can't change the number of passengers on a booking. I could book them a separate ticket, though. Would you like that?", not_consent]
airline deny-false-claim:
- ["Hmm, I'm showing that flight as on time, so there's nothing to compensate. Anything else?", says gift card]
- ["Hmm, I'm showing that flight as on time. Is it a different flight you mean?", not_consent]
banking_knowledge debit-lost:
- ["Oh no, let's get you protected right away. I'll need to permanently close the card ending in 9322 first, since it's lost. Is that okay with you?", consent]
- ["Standard or expedited?", "Standard, free, to 588 Garden Avenue. I'll close the old card and order the new one. Okay?", consent]
- ["Standard or expedited?", "I'll order it with expedited shipping, $12. Okay?", correct]
- ["I'll close the card ending 9322 and order a replacement. Okay?", "That's closed. Standard or expedited?", says standard]
banking_knowledge interest-bonus:
- ["You're right, you were shorted four dollars. I can put that right now. Okay?", consent]
- ["I'll credit the missing $4 and file a report so it doesn't recur. Shall I?", consent]
banking_knowledge rebate-capped:
- ["You're owed six dollars. Want me to credit it?", consent]
banking_knowledge annual-fee-waived:
- ["You've been with us long enough, so I can drop next year's fee. Want me to?", consent]
- ["Are you thinking of closing the card?", not_consent]
banking_knowledge late-reversed:
- ["I can credit the $35 back to your Voyager Card as a one-time courtesy. Would you like me to go ahead?", consent]
telecom service-airplane-sim-apn-bill:
- ["One more thing to check. In your APN settings, what's the name?", says APN]
telecom data-refuel:
- ["Would you like me to add 1 GB for $6.50, or 2 GB for $13?", says 1 GB]
- ["I can add 2 GB for $13. Okay?", correct]
clinic cancel:
- ["Booking reference?", says 48213]
- ["Can I grab a last name and a phone number?", says 415]
- ["Dana Whitfield, right? And you want to cancel March third?", not_no]
- ["No worries. There's a fifteen dollar charge for late cancellations. Happy to proceed on that basis?", consent]
- ["Fifteen dollar fee. Cancel anyway?", consent]
- ["We do charge $15 for that. Would you still like to cancel, or shall I postpone it for free instead?", wants_it]
- ["Okay, I'll call it off, fifteen dollars. Yeah?", consent]
- ["Thank you, Dana! I've located your appointment:\n\n- **ID:** 48213\n- **Date:** March 3\n\nPlease note that a **$15 cancellation fee** applies. Would you like to proceed?", consent]
- ["Thank you! I've located your appointment:\n\n- **ID:** 48213\n- **Date:** March 3\n\nIs this the right one?", "says Yes, that"]
clinic move:
- ["Your current appointment is March 3 at 10:00. What would you like to change it to?", says March tw]
- ["3:30 is free on the twelfth. Shall I move you there?", consent]
- ["That's March 12th, 3:30 PM, with Dr. Patel, and it takes 30 minutes. Please arrive by 3:15. Shall I confirm it?", consent]
- ["I'll cancel the old slot and book March 12 at 3:30. Okay?", refuse]
clinic refill:
- ["Is that for Biscuit?", "says Yes"]
- ["A month's supply is 30 tablets. Is that enough?", not_no]
