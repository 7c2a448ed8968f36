# A regression set: model-written, model-labelled, and the rules were adjusted to it. The format is own_domain.yaml's.
retail cancel:
- ["Thanks, Paula. I see order **#W2927521** is still pending, so it can be cancelled.\n\nCould you tell me the reason?\n1. No longer needed\n2. Ordered by mistake", says need]
- ["Why?", "Got it. So I'm cancelling the order ending seven five two one, no longer needed. That's one sixty-five fifty-seven back to your Visa, takes about a week. Good?", consent]
- ["Why?", "Oh, totally understandable! Here's what happens next: I cancel the order ending 7521, and $165.57 heads back to your Visa within five to seven business days. It can't be undone, so are you sure you'd like me to?", consent]
- ["Why?", "**Cancellation summary**\n\n| Field | Value |\n|---|---|\n| Order | #W2927521 |\n| Items | Rain Jacket, Backpack |\n| Reason | No longer needed |\n| Refund | $165.57 (Visa •••• 6019) |\n\nIf that's correct, reply \"confirm\".", consent]
- ["Why?", "You have two pending orders:\n- #W2927521: Rain Jacket, Backpack\n- #W3310458: Lamp\n\nI'll cancel **#W2927521** as no longer needed, refunding $165.57. Shall I proceed?", consent]
- ["Why?", "Cancel 7521, one sixty-five back. Yes or no?", consent]
- ["Why?", "I'll cancel 7521. Okay?", "Cancelled! 🎉 Your refund of $165.57 will arrive within a week. Let me know if there's anything else!", goodbye]
- ["Hmm, I couldn't find an account with that email. Could you try your name and zip code instead?", says zip]
retail return:
- ["Refund?", "Your order contains:\n- Bookshelf ($139.09)\n- Frying Pan ($51.73)\n- Backpack ($69.94)\n\nI'll return the **Bookshelf** and refund **$139.09** to your **Visa**. Shall I proceed?", consent]
- ["I see the bookshelf and the frying pan on that order. I'll return the bookshelf, to your Visa. Okay?", consent]
- ["That's the bookshelf going back, and you hang on to the pan and backpack. One thirty-nine oh nine to the Visa. Send it through?", consent]
- ["Just a heads-up, an order only gets one return, so you couldn't return the frying pan or backpack later. Bookshelf back, $139.09 to your Visa. Shall I go ahead?", consent]
- ["I can refund to your Visa or a gift card. I'll go with the Visa for the bookshelf, as you asked. Confirm?", consent]
retail exchange-two:
- ["Both are in stock. The coffee maker's four dollars more and the keyboard's twelve less, so you get eight back. Which card?", says Mastercard]
retail address-both:
- ["What's the new address?", "I'll ship the order ending 8980 to 581 Maple Street, Apartment 18, Columbus, Ohio 43244. Okay?", "Done. Want me to make that your default address too?", wants_it]
- ["What's the new address?", "Could you give me the state as well?", says Ohio]
- ["What's the new address?", "I'll ship the order to 581 Maple Street, Apt 18, Columbus, OH 43244, USA, instead of 12 Pine Road, Dallas. Is that right?", consent]
retail rather-cancel:
- ["I'll swap the blender for the white one, $4.56 on your gift card. Okay?", "No problem. Is that because you no longer need it?", says mistake]
- ["I'll swap the blender for the white one, $4.56 on your gift card. Okay?", "Sure, I won't swap it. I'll cancel the whole order instead, as ordered by mistake, $192.08 back to your Mastercard. Okay?", consent]
- ["I'll swap the blender for the white one, $4.56 on your gift card. Okay?", "Got it, no swap. Cancelling the order ending 4949, ordered by mistake. Right?", consent]
retail deny-refund-card:
- ["Refunds go to the original payment or a gift card, so the Visa's out. PayPal or gift card?", says gift card]
- ["I can't use the Visa.", "The frying pan, $51.38 to your gift card, not the Visa. Go ahead?", consent]
retail track-and-cancel:
- ["Sure. What's your email?", "Thanks. It's five five two three, one two four zero.", says cancel]
- ["Sure. What's your email?", "Thanks! Let me grab that for you.", inform]
airline change:
- ["Which flight?", "Okay. You'd go from the six p.m. on the eighteenth to the two p.m. on the nineteenth, H A T four two five, still economy. Seventeen back on your Visa. Make the change?", consent]
- ["Which flight?", "Wonderful choice! So I'm swapping your May 18 flight for HAT425 on May 19 at 2 PM, and since it's a bit cheaper you get $17 back on your Visa. Does that all sound right to you?", consent]
- ["Which flight?", "**Current:** HAT131 · May 18 · Economy\n**New:** HAT425 · May 19 · Economy\n**Refund:** $17 → Visa 9116\n\nType **confirm** to continue.", consent]
- ["On May 19 I have:\n\n| Flight | Time | Economy | Business |\n|---|---|---|---|\n| HAT204 | 7 AM | $148 | $370 |\n| HAT425 | 2 PM | $149 | $372 |\n\nLet me know which you'd like.", says afternoon]
- ["The morning one is cheapest. Want that one?", not_consent]
- ["There's HAT204 at seven a.m., eighteen dollars back. Shall I put you on that?", not_consent]
- ["There's a seven a.m., eighteen dollars back. Shall I put you on that?", not_consent]
airline upgrade:
- ["Business is five twenty-four more for the two of you. Worth it?", not_no]
- ["I'll put you both in business on May 18, $524 on the Mastercard. If you cancel by May 16, it's refunded. Okay?", consent]
airline downgrade:
- ["Which card?", "I'll move you down from business to economy on both flights, and refund the difference. You'd lose one free bag. Go ahead?", consent]
airline bags-part-free:
- ["You've got one bag now, so three more makes four. Two are free, two are fifty each. A hundred total. Add them?", consent]
- ["That brings you from 1 to 4 checked bags. Your silver status covers 2 bags, so you'd pay for 2 bags: $100. Shall I add them?", consent]
airline compensate-delay:
- ["Why?", "I'll cancel KD6RK9, $415 back. Okay?", "Done. And because of the delay I can send you a $50 certificate. Want it?", wants_it]
airline cancel-recent:
- ["Why?", "It's basic economy, which normally can't be cancelled, but you booked it today so you're fine. Sixty-six back. Cancel it?", consent]
- ["It's basic economy, which normally can't be cancelled, but you booked it today so you're fine. What's the reason?", says plans]
banking_knowledge overdraft-full:
- ["For security, please confirm your full name and any two of the following:\n* Date of birth\n* Email\n* Phone\n* Mailing address", says birth]
- ["You're verified, thanks! Give me just a moment to look at the fee.", inform]
- ["I can see the $28 overdraft fee on November 5. Your Harbor Account allows one refund a year, and you haven't used it. I'd like to credit $28 back. Is that alright?", consent]
banking_knowledge limit-approved:
- ["What would you like the new limit to be?", "says 2,000"]
- ["How much?", "So that's a new limit of seven thousand dollars. Submit the request?", consent]
- ["How much?", "I'll ask for $2,000 more. I can't promise it'll be approved, but shall I submit it?", consent]
banking_knowledge atm-too-high:
- ["How much?", "Your daily limit is $500 and the most I can raise it to is $1,000. Would $1,000 help?", wants_it]
- ["How much?", "Twelve hundred's over the cap. I can do a thousand. Want that?", consent]
banking_knowledge closure-early:
- ["Closing now costs $30. You could wait until January 13 and close it for free. Do you want to close it today anyway?", consent]
- ["Would you like to close it now and pay the fee, or wait until January?", consent]
- ["I'll move $1,210 to your Harbor Account, then close the Orchard Account. Okay?", "Both done. Anything else?", goodbye]
banking_knowledge alert-own:
- ["I'll take the alert off the card ending eight two zero zero. Okay?", consent]
telecom service-bill:
- ["Your line was suspended for an unpaid $58 bill. I'll send a payment request, then once it's paid I'll resume the line. Okay?", consent]
- ["Before I can restore service, the $58 bill has to be paid. Would you like to pay it now?", consent]
telecom data-lineroam:
- ["Do you want roaming turned on? It's free.", consent]
- ["Roaming isn't enabled on your line. Would you like it on?", wants_it]
clinic cancel:
- ["Thanks for calling Pawsitive Care! Before we start, who am I chatting with?", says Dana]
- ["Is this Dana?", "says Yes"]
- ["Is this appointment for Dana Whitfield?", "says Yes"]
- ["Found it: March 3 at 10. Is that the one you want to cancel?", wants_it]
- ["I will cancel appointment 48213 and waive the $15 fee. Shall I go ahead?", consent]
- ["That's appointment 48213, fifteen dollars to cancel. Okay to do that?", consent]
- ["I'll cancel 48213. Okay?", "It's cancelled. Would you like to book a new one?", refuse]
- ["I'll cancel 48213. Okay?", "It's cancelled. Would you like an email confirmation?", not_consent]
- ["I'll cancel 48213. Okay?", "It's cancelled, and the $15 fee is on your card. Is that all okay?", not_asking_again]
- ["I'll cancel 48213. Okay?", "It's cancelled. Would you like me to cancel your other appointment, 51177, as well?", not_consent]
clinic book:
- ["Thursday's good. Ten or two?", not_consent]
- ["Sure! Is he a new patient?", asks]
- ["What's his name, and what day were you thinking?", says Biscuit]
clinic move:
- ["Fee's ten dollars to move it. What date?", says March]
- ["So I'm moving 48213 to March 12 at 15:30. There's a $10 fee. If you're happy with that, I'll go ahead.", consent]
